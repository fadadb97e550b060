import type { Expectation } from "../../engine/ports/checks";
import { respell } from "./respell";
import { mentionsTarget } from "./scope";
import { freeNames, type Session } from "./session";
import { leadingOperand } from "./scan";

export interface Result {
  expected: Expectation;
  /** How much of the text it takes. */
  end: number;
}

export const ARROW = String.raw`(?:[-=]{1,2}>|[→➞⇒⟶⟹↦➜➔])`;
const ERROR_TYPE = String.raw`(?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception)\b|StopIteration`;
const RAISES = new RegExp(
  String.raw`^(?:(?:raises?|[tT]hrows?|Raises|rejects?|fails?)\b(?: with)?:?(?: an?\b| new\b)? *\x60*` +
    String.raw`(?<named>(?:\w+\.)*[A-Z]\w+)?|(?:an? )?(?:(?<type>${ERROR_TYPE})|error\b|exception\b)(?! +\w))` +
    String.raw`(?:\((?<quote>["'])(?<message>[^\\\n]*?)\k<quote>\))?`,
);
/** What may follow a value. "2 items" and "0 if the list is empty" are not the values 2 and 0. */
const AFTER_VALUE = new RegExp(
  String.raw`^[\x60*]*[ \t]*(?:${[
    String.raw`$|\n|#|//|\|(?!\|)|[.;!](?:\s|$)|\)(?:[.,;\s]|$)`,
    String.raw`,[ \t]*(?:$|\n)|, +(?!if|when|unless|or\b|True|False|None)[\p{L}\x60]`,
    String.raw`, +(?:"[^"\n]*"|'[^'\n]*'|\[[^\]\n]*\]|-?[\d.]+) *${ARROW}`,
    String.raw`(?<= )(?:\(|[-–—]+ \p{L}|(?:and|but|because|since|as|while|whereas|so|not|instead|rather)\b)`,
  ].join("|")})`,
  "u",
);
const EMPTY_VALUES = new Map(
  Object.entries({ list: "[]", array: "[]", string: '""', dict: "{}", object: "{}" }),
);

/** The value or the error that the text begins with. */
export function leadingResult(text: string, session: Session): Result | undefined {
  const raises = RAISES.exec(text);
  if (raises) {
    const { named, type = named ?? "", message } = raises.groups ?? {};
    const isAny = /^(Error|Exception)?$/.test(type) && message === undefined;
    const expected = isAny ? "" : [type, message].filter(Boolean).join(": ");
    return { expected: { kind: "raises", text: expected }, end: raises[0].length };
  }
  const value = leadingValue(text, session);
  return value && { expected: { kind: "value", text: value.text }, end: value.end };
}

/** A concrete value that ends where a value can end. Of working such as `1 + 9 = 10`, the last part. */
export function leadingValue(text: string, session: Session): { text: string; end: number } | undefined {
  const [words = "", noun = ""] = /^(?:an|the) empty (\w+)/.exec(text) ?? [];
  const empty = EMPTY_VALUES.get(noun);
  if (empty)
    return AFTER_VALUE.test(text.slice(words.length)) ? { text: empty, end: words.length } : undefined;

  const [marked, , inner = ""] = /^(`+)([^`\n]+)\1/.exec(text) ?? [];
  const written =
    marked && concrete(inner, "result", session) ? inner : leadingSum(text, session.scope.python);
  const end = written === inner && marked ? marked.length : written.length;
  const working = /^ *==? */.exec(text.slice(end))?.[0];
  if (written && working) {
    const last = leadingValue(text.slice(end + working.length), session);
    return last && { text: last.text, end: end + working.length + last.end };
  }
  const value = concrete(written, "result", session);
  if (!value || mentionsTarget(value, session.scope) || !AFTER_VALUE.test(text.slice(end))) return undefined;
  return { text: value, end };
}

/** The expression in the target's spelling, provided that it parses and every name in it has a value. */
export function concrete(written: string, role: "call" | "result", session: Session): string | undefined {
  const text = respell(written, session);
  const code = text ? session.scope.parse(`(${text}\n)`) : undefined;
  return code && freeNames(code, role, session).length === 0 ? text : undefined;
}

/** Operators need spaces around them: `2024-12-25` and `1/2` may well be text. */
function leadingSum(text: string, python: boolean): string {
  const first = leadingOperand(text, python);
  const operator = /^ +(?:[-+*/%]|\*\*) +(?=[\d("'[-])/.exec(text.slice(first.length))?.[0];
  if (!first || !operator) return first;
  return first + operator + leadingSum(text.slice(first.length + operator.length), python);
}
