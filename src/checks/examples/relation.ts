import { ARROW, leadingResult, type Result } from "./result";
import { firstLine } from "./scan";
import type { Session } from "./session";

/** What stands between a call and its result. */
export interface Relation {
  length: number;
  /** `==`, an arrow or the like. */
  sign?: string;
  /** A sign or a verb promises a result. After a comment marker or a colon alone, prose is as likely. */
  isExplicit: boolean;
  inComment: boolean;
  /** "returns" may say what happens now, where "should return" says what is wanted. */
  isReport: boolean;
}

const VERB = String.raw`(?:return|give|yield|produce|output|print|equal|(?:evaluate|resolve)s? to|results? in|become)s?\b`;
const FAILURE = String.raw`(?:raise|throw|reject|fail)s?\b`;
const MODAL = String.raw`(?:should|must|shall|will|would|has to|needs to|ought to|is expected to|to)\s+`;
const RELATION = new RegExp(
  String.raw`^[\x60*]*[;,]?(?<comment>\s*(?:#|//|/\*))?(?:\s*(?<sign>${ARROW}|={1,3}|≈)|[ \t]*(?<colon>:)(?= ))?[ \t]*` +
    String.raw`(?:(?:which |that |it )?(?<modal>${MODAL})?` +
    String.raw`(?<verb>${VERB}|(?:is|be)(?: equal to)?\b|(?:expected|result)(?: output)?\b|(?=${FAILURE})):?\s*)?`,
  "i",
);
const COMPLAINT =
  /\b(currently|now|today|previously|used to|wrong(ly)?|incorrect(ly)?|bug|fix(me)?|why|instead of|rather than)\b/i;
const WISH = /\b(so|such that|make sure|ensure)\b/i;
const CORRECTION = new RegExp(
  String.raw`^[^\n(]*?(?:\b(?:but|when|it)|[,;.]) (?:it |I )?(?:${MODAL}(?:${VERB}|be\b|(?=${FAILURE}))|expected:?) *`,
  "i",
);

export function leadingRelation(text: string): Relation | undefined {
  const match = RELATION.exec(text);
  const length = match?.[0].length ?? 0;
  const { comment, sign, colon, modal, verb: said } = match?.groups ?? {};
  const verb = said || new RegExp(`^${FAILURE}`).exec(text.slice(length))?.[0];
  if (!sign && !verb && !comment && !colon) return undefined;
  const isReport = !sign && !comment && !modal && /^\w+s\b/.test(verb ?? "");
  return { length, sign, isExplicit: Boolean(sign ?? verb), inComment: Boolean(comment), isReport };
}

/** The result that is wanted. `before` is the line up to the call, and `text` follows the relation. */
export function resultAfter(
  relation: Relation,
  before: string,
  text: string,
  session: Session,
): Result | undefined {
  const stated = statedResult(relation, relation.inComment ? withoutMarkers(text) : text, session);
  if (!relation.isReport) return stated;
  // In "f(1) returns 3, but should return 2", 3 is the one value that is not wanted.
  const from = stated?.end ?? 0;
  const correction = CORRECTION.exec(text.slice(from))?.[0];
  if (correction !== undefined) {
    const result = leadingResult(text.slice(from + correction.length), session);
    return result && { ...result, end: from + correction.length + result.end };
  }
  const remark = firstLine(text.slice(from)).split(/#|\/\//, 1)[0];
  return COMPLAINT.test(`${before} ${remark}`) && !WISH.test(before) ? undefined : stated;
}

/** A function that returns text may have its result written without quotes. */
function statedResult({ sign }: Relation, text: string, session: Session): Result | undefined {
  const result = leadingResult(text, session);
  const word = firstLine(text).trim();
  const isBareText = sign && session.scope.returnsText && /^[^\s"'`]*[^\s"'`.,;]$/.test(word);
  if (!isBareText || /^(str|string)$/.test(word) || (result && !/^[\d-]/.test(word))) return result;
  return { expected: { kind: "value", text: JSON.stringify(word) }, end: word.length };
}

/** A result in a comment may run on over further comment lines. Offsets stay as they are. */
function withoutMarkers(text: string): string {
  const comment = /^.*(?:\n[ \t]*(?:#|\/\/).*)*/.exec(text)?.[0] ?? "";
  return comment.replace(/(?<=\n[ \t]*)(?:#|\/\/)|\*\/$/g, (marker) => " ".repeat(marker.length));
}
