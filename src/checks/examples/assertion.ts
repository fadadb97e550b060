import type { Expectation } from "../../engine/ports/checks";
import { concrete } from "./result";
import { addExample, type Session, showsTarget } from "./session";
import { leadingOperand, leadingStatement, splitAt } from "./scan";

type Claim = [expression: string, expected: Expectation];

const EQUAL =
  /^(assert_?)?(deep|strict|deepStrict|list|dict|tuple)?Equals?$|^(assertIs|is|eq|eql|toBe|to(Strict)?Equal)$/i;
const TRUTHY = /^(assert|ok|true|assertTrue|isTrue|toBeTruthy)$/;
const FALSY = /^(false|assertFalse|isFalse|toBeFalsy)$/;
const THROWS = /^(throws|rejects|toThrow(Error)?|throw|assertRaises|raises)$/;
const NOTHING = new Map(
  Object.entries({ assertIsNone: "None", toBeNull: "null", toBeUndefined: "undefined" }),
);

/** Reads `assert …`, and the assertions of unittest, pytest, Node, Jest and Chai. */
export function readAssertion(text: string, session: Session): number | undefined {
  const lead =
    /^[ \t]*(?:[-*] +|@example +)?(?:await )?(?=(?:\w+\.)?assert|expect\(|t\.|with [\w.]*[rR]aises\()/.exec(
      text,
    );
  if (!lead) return undefined;
  const { python } = session.scope;
  const rest = text.slice(lead[0].length);
  const block = /^with ([\w.]+)\(([\w.]+).*\):\s*/.exec(rest);
  const { code: written, end } = leadingStatement(rest.slice(block?.[0].length), python);
  const source = written.replace(/;$/, "");
  const code = session.scope.parse(source);
  if (!code || !showsTarget(source, code, session)) return undefined;

  const claim: Claim | undefined = block ? [source, raises(block[2])] : claimOf(source, session);
  const expression = claim && concrete(claim[0], "call", session);
  const expected = claim?.[1].kind === "value" ? concrete(claim[1].text, "call", session) : claim?.[1].text;
  if (claim && expression && expected !== undefined)
    addExample(expression, { ...claim[1], text: expected }, session);
  else if (!claim || expression) session.unread.push(source);
  return lead[0].length + (block?.[0].length ?? 0) + end;
}

/** `f(1) == 2` as a call and a value, so that a failure can show what came instead. */
export function sidesOf(condition: string, session: Session): Claim | undefined {
  const { python } = session.scope;
  if (splitAt(/^(and|or|not|if|in|&&|\|\||\?|[<>]=?|!==?)$/, `_ ${condition}`, python).length > 1)
    return undefined;
  const sides = splitAt(/^(===?|is)$/, condition, python);
  return sides.length === 2 ? equality(sides, session) : undefined;
}

function claimOf(source: string, session: Session): Claim | undefined {
  const { python } = session.scope;
  const split = (list: string): string[] => splitAt(/^,$/, list, python);
  const keyword = python && /^assert\b\s*([^]+)/.exec(source)?.[1];
  if (keyword) return truth(split(keyword)[0] ?? "", session);

  const subject = source.startsWith("expect(") ? leadingOperand(source.slice("expect".length), python) : "";
  const [actual = "", ...chain] = splitAt(/^\.$/, subject, python);
  const call = subject ? (chain.at(-1) ?? "") : source;
  if (chain.includes("not")) return undefined;
  const [, name = "", list = ""] = /^(?:\w+\.)*(\w+)\(([^]*)\)$/.exec(call) ?? [];
  const parts = [...(subject ? [actual.slice(1, -1).trim()] : []), ...split(list)];
  const [first = "", second] = parts;
  const nothing = NOTHING.get(name);
  if (nothing) return [first, { kind: "value", text: nothing }];
  if (EQUAL.test(name)) return equality(parts, session);
  if (TRUTHY.test(name)) return truth(first, session);
  if (FALSY.test(name))
    return [python ? `bool(${first})` : `Boolean(${first})`, { kind: "value", text: "false" }];
  if (!THROWS.test(name)) return undefined;
  if (python) return second ? [`${second}(${parts.slice(2).join(", ")})`, raises(first)] : undefined;
  const thrower = first.replace(/^(async\s*)?\(\)\s*=>\s*/, "").replace(/^\{\s*([^]*?);?\s*\}$/, "$1");
  return [thrower, raises(second)];
}

function equality([left = "", right = ""]: string[], session: Session): Claim | undefined {
  const [leftShows, rightShows] = [left, right].map((side) => {
    const code = session.scope.parse(side);
    return code !== undefined && showsTarget(side, code, session);
  });
  if (leftShows === rightShows || /\bapprox\(/.test(left + right)) return undefined;
  return leftShows ? [left, { kind: "value", text: right }] : [right, { kind: "value", text: left }];
}

function truth(written: string, session: Session): Claim {
  const { python } = session.scope;
  const isWrapped =
    written.startsWith("(") && splitAt(/^\)$/, written, python).length === 1 && written.endsWith(")");
  const condition = isWrapped ? written.slice(1, -1).trim() : written;
  const asBoolean = python ? `bool(${condition})` : `Boolean(${condition})`;
  return sidesOf(condition, session) ?? [asBoolean, { kind: "value", text: "true" }];
}

function raises(type = ""): Expectation {
  return { kind: "raises", text: /^[\w.]+$/.test(type) && !/^(Error|Exception)$/.test(type) ? type : "" };
}
