import { respell } from "./respell";
import { ARROW, leadingResult, type Result } from "./result";
import { mentionsTarget } from "./scope";
import { addExample, freeNames, type Session, showsTarget } from "./session";
import { firstLine, leadingOperand, splitAt } from "./scan";

const VERB = String.raw`(?:return|give|yield|produce|output|print|equal|(?:evaluate|resolve)s? to|results? in|become)s?\b`;
const MODAL = String.raw`(?:should|must|shall|will|would|has to|needs to|ought to|is expected to|to)\s+`;
const SIGN = String.raw`(?:${ARROW}|={1,3}|≈)`;
const FAILURE = String.raw`(?:raise|throw|reject|fail)s?\b`;
/** Groups: a comment marker, a sign, a modal verb, and a plain verb. All are optional. */
const RELATION = new RegExp(
  String.raw`^[\x60*]*[;,]?(?<comment>\s*(?:#|//|/\*))?(?:\s*(?<sign>${SIGN})|[ \t]*:(?= ))?[ \t]*` +
    String.raw`(?:(?:which |that |it )?(?<modal>${MODAL})?(?<verb>${VERB}|(?:is|be)(?: equal to)?\b|(?:expected|result)(?: output)?\b|(?=${FAILURE}))(?::?\s*))?`,
  "i",
);
const COMPLAINT = /\b(currently|now|today|previously|used to|wrong(ly)?|incorrect(ly)?|bug|fix(me)?|why|instead of|rather than)\b/i;
const WISH = /\b(so that|such that|so|make sure|ensure)\b/i;
const CORRECTION = new RegExp(
  String.raw`^[^\n(]*?(?:\b(?:but|when|it)|[,;.]) (?:it |I )?(?:${MODAL}(?:${VERB}|be\b|(?=${FAILURE}))|expected:?) *`,
  "i",
);

/** Reads every `f(1) == 2`, `f(1) // => 2` and "f(1) returns 2" that starts on the first line. */
export function readInline(text: string, session: Session): number | undefined {
  const line = firstLine(text);
  let end: number | undefined;
  for (const { index } of line.matchAll(/(?<![\p{L}\d_$.])[\p{L}_$[!]/gu)) {
    if (index < (end ?? 0)) continue;
    const written = leadingOperand(text.slice(index), session.scope.python);
    const used = readClaim(line.slice(0, index), written, text.slice(index + written.length), session);
    if (used === "unread") session.unread.push(line.trim());
    if (used !== undefined) end = index + written.length + (used === "unread" ? 0 : used);
  }
  return end;
}

function readClaim(before: string, written: string, after: string, session: Session): number | "unread" | undefined {
  const { scope } = session;
  if (!written.includes("(") && !session.bindings.has(/^[\w$]*/.exec(written)?.[0] ?? "")) return undefined;
  const relation = RELATION.exec(after);
  const rest = after.slice(relation?.[0].length);
  const { comment, sign, modal, verb: said } = relation?.groups ?? {};
  const verb = said || new RegExp(`^${FAILURE}`).exec(rest)?.[0];
  const isExplicit = sign !== undefined || verb !== undefined;
  if (!relation || (!isExplicit && !comment && !relation[0].includes(":"))) return undefined;
  // An assignment to a name of the set-up, or the last term of a longer expression.
  if (sign === "=" && !written.endsWith(")")) return undefined;
  if (/[\d)\]] *[-+*/%] *$|\bnot +$/.test(before)) return 0;

  const expression = respell(withoutPrint(written, scope.python), scope);
  const code = scope.parse(expression);
  const looksConcrete = /\(\s*[-\d"'[{(]/.test(written);
  if (!code) return isExplicit && looksConcrete ? "unread" : undefined;
  const free = freeNames(code, "call", session);
  const isUnknown = (name: string): boolean => !scope.globals.has(name) && !session.bindings.has(name);
  const root = /^[\w$]*/.exec(expression)?.[0] ?? "";
  if (!showsTarget(expression, code, session)) {
    // Perhaps the target under an older name, or a method without an object.
    const isStray = root === scope.callee.name || (isUnknown(root) && before.replace(/assert|\W/g, "") === "");
    return isStray && isExplicit && looksConcrete && free.length === 0 ? "unread" : undefined;
  }
  if (free.length > 0 || lacksArguments(expression, session)) {
    const names = scope.parameters?.map(({ name }) => name);
    const isFormula = !names || free.length === 0 || free.some((name) => names.includes(name));
    return isFormula || !session.amongExamples || !sign ? 0 : "unread";
  }
  if (scope.callee.owner && expression.startsWith(`${root}.`) && isUnknown(root)) return "unread";

  const stated = resultIn(comment ? withoutMarkers(rest) : rest, sign !== undefined, session);
  const isReport = !sign && !comment && !modal && /^\w+s\b/.test(verb ?? "");
  const result = isReport ? wished(stated, before, rest, session) : stated;
  if (!result) {
    const isProse = !isExplicit || (!sign && written.endsWith("()"));
    return isProse ? undefined : mentionsTarget(firstLine(rest), scope) ? 0 : "unread";
  }
  addExample(sign === "≈" ? rounded(expression, result, scope.python) : expression, result.expected, session);
  return relation[0].length + result.end;
}

/** A function that returns text may have its result written without quotes. */
function resultIn(text: string, afterSign: boolean, session: Session): Result | undefined {
  const result = leadingResult(text, session);
  const word = firstLine(text).trim();
  const isBareText = afterSign && session.scope.returnsText && /^[^\s"'`]+$/.test(word) && !word.endsWith("...");
  if (!isBareText || (result && !/^[\d-]/.test(word))) return result;
  return { expected: { kind: "value", text: JSON.stringify(word) }, end: word.length };
}

/** "f(1) returns 3, but should return 2" reports a fault: 3 is the one value that is not wanted. */
function wished(stated: Result | undefined, before: string, rest: string, session: Session): Result | undefined {
  const from = stated?.end ?? 0;
  const correction = CORRECTION.exec(rest.slice(from))?.[0];
  if (correction !== undefined) {
    const result = leadingResult(rest.slice(from + correction.length), session);
    return result && { ...result, end: from + correction.length + result.end };
  }
  const remark = firstLine(rest.slice(from)).split(/#|\/\//, 1)[0];
  return COMPLAINT.test(`${before} ${remark}`) && !WISH.test(before) ? undefined : stated;
}

/** "Write parse() that returns 0" names the function and does not call it. */
function lacksArguments(expression: string, { scope }: Session): boolean {
  const needsSome = scope.parameters?.some(({ optional }) => !optional) ?? false;
  return expression.endsWith(`${scope.callee.name}(...)`) || (needsSome && expression.endsWith(`${scope.callee.name}()`));
}

function withoutPrint(expression: string, python: boolean): string {
  const inner = /^(?:print|console\.log)\(([^]+)\)$/.exec(expression)?.[1];
  return inner && splitAt(/^,$/, inner, python).length === 1 ? inner.trim() : expression;
}

/** A result in a comment may run on over further comment lines. Offsets stay as they are. */
function withoutMarkers(text: string): string {
  const comment = /^.*(?:\n[ \t]*(?:#|\/\/).*)*/.exec(text)?.[0] ?? "";
  return comment.replace(/(?<=\n[ \t]*)(?:#|\/\/)|\*\/$/g, (marker) => " ".repeat(marker.length));
}

function rounded(expression: string, { expected }: Result, python: boolean): string {
  const places = /\.(\d+)$/.exec(expected.text)?.[1]?.length ?? 0;
  return python ? `round(${expression}, ${places})` : `Number((${expression}).toFixed(${places}))`;
}
