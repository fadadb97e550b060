import type { Code } from "./code";
import { leadingRelation, type Relation, resultAfter } from "./relation";
import { respell } from "./respell";
import type { Result } from "./result";
import { firstLine, leadingOperand, splitAt } from "./scan";
import { mentionsTarget } from "./scope";
import { addExample, addStep, freeNames, type Session, showsTarget, usesSetup } from "./session";

/** An expression in running text. `before` is its line so far, and `after` is all the rest. */
interface Mention {
  before: string;
  written: string;
  after: string;
}

/** How much of the text after a mention was read, or why none was. A `formula` also hides the calls inside it. */
type Reading = number | "unread" | "formula" | "prose";

const HAS_LITERAL = /\(\s*[-\d"'[{(]/;

/** Reads every `f(1) == 2`, `f(1) // => 2` and "f(1) returns 2" that starts on the first line. */
export function readInline(text: string, session: Session): number | undefined {
  const line = firstLine(text);
  let end: number | undefined;
  for (const { index } of line.matchAll(/(?<![\p{L}\d_$.])[\p{L}_$[!]/gu)) {
    if (index < (end ?? 0)) continue;
    const written = leadingOperand(text.slice(index), session.scope.python);
    if (!written.includes("(") && !session.bindings.has(rootOf(written))) continue;
    const after = index + written.length;
    const before = line.slice(0, index);
    const reading = readMention({ before, written, after: unwrapped(before, text.slice(after)) }, session);
    if (reading === "unread") session.unread.push(line.trim());
    if (reading !== "prose") end = after + (typeof reading === "number" ? reading : 0);
  }
  // A wrapped sentence may go on to another example on the line where this one ends.
  return end !== undefined && end > line.length ? end + (readInline(text.slice(end), session) ?? 0) : end;
}

/** A sentence may break its line between a call and the verb. Offsets stay as they are. */
function unwrapped(before: string, after: string): string {
  return /[a-z,] `?$/.test(before) ? after.replace(/^(`? *)\n(?=[ \t]*[a-z])/, "$1 ") : after;
}

function readMention(mention: Mention, session: Session): Reading {
  const { scope } = session;
  const { before, written, after } = mention;
  const relation = leadingRelation(after);
  if (!relation) {
    const isMangled = /^[^\w\n]{1,3}(==|[-=]>|= )/.test(after) && mentionsTarget(written, scope);
    return isMangled && HAS_LITERAL.test(written) ? "unread" : "prose";
  }
  const isAssignment = relation.sign === "=" && !written.endsWith(")");
  const isCondition = /(?:\b(?:if|while|unless|elif)[ (*`]+|&& |\|\| |\w = )$/i.test(before.slice(-12));
  if (isAssignment || (isCondition && /^(===?)?$/.test(relation.sign ?? "") && !relation.inComment))
    return "prose";
  // In a sentence, a name from the set-up usually means the parameter.
  if (!written.includes("(") && !relation.sign && !relation.inComment) return "prose";
  const isLastTerm = /(?:[\d)\]] ?[-+*/%]|\bnot) ?$/.test(before.slice(-8));
  if (isLastTerm) return "formula";

  const expression = respell(withoutPrint(written, scope.python), session);
  const code = scope.parse(expression);
  if (!code) return relation.isExplicit && HAS_LITERAL.test(written) ? "unread" : "prose";
  const objection = objectionTo(expression, code, mention, relation, session);
  if (objection) return objection;

  const rest = after.slice(relation.length);
  const result = resultAfter(relation, before, rest, session);
  if (result) {
    addExample(
      relation.sign === "≈" ? rounded(expression, result, scope.python) : expression,
      result.expected,
      session,
    );
    return relation.length + result.end;
  }
  const isSignature = written.endsWith("()") && !(relation.sign && session.amongExamples);
  if (!relation.isExplicit || isSignature) return "prose";
  if (mentionsTarget(firstLine(rest), scope)) return "formula";
  if (usesSetup(code, session)) addStep(expression, code, session);
  return "unread";
}

/** Why an expression cannot be the call of an example. */
function objectionTo(
  expression: string,
  code: Code,
  { before, written }: Mention,
  { sign, isExplicit }: Relation,
  session: Session,
): Reading | undefined {
  const { callee, globals, parameters } = session.scope;
  const free = freeNames(code, "call", session);
  const root = rootOf(expression);
  const isUnknown = !globals.has(root) && !session.bindings.has(root);
  if (!showsTarget(expression, code, session)) {
    // Perhaps the target under an older name, or a method without an object.
    const isStray = root === callee.name || (isUnknown && /^\W*(assert\W*)?$/.test(before));
    return isStray && isExplicit && HAS_LITERAL.test(written) && free.length === 0 ? "unread" : "prose";
  }
  // "Write parse() that returns 0" names the function and does not call it.
  const needsArguments = parameters?.some(({ optional }) => !optional);
  if (
    expression.endsWith(`${callee.name}(...)`) ||
    (needsArguments && expression.endsWith(`${callee.name}()`))
  ) {
    return "formula";
  }
  if (free.length > 0) {
    const isFormula = parameters?.some(({ name }) => free.includes(name)) ?? true;
    return isFormula || !session.amongExamples || !sign ? "formula" : "unread";
  }
  return callee.owner && isUnknown && expression.startsWith(`${root}.`) ? "unread" : undefined;
}

function rootOf(expression: string): string {
  return /^[\w$]*/.exec(expression)?.[0] ?? "";
}

function withoutPrint(expression: string, python: boolean): string {
  const inner = /^(?:print|console\.log)\(([^]+)\)$/.exec(expression)?.[1];
  return inner && splitAt(/^,$/, inner, python).length === 1 ? inner.trim() : expression;
}

function rounded(expression: string, { expected }: Result, python: boolean): string {
  const places = /\.(\d+)$/.exec(expected.text)?.[1]?.length ?? 0;
  return python ? `round(${expression}, ${places})` : `Number((${expression}).toFixed(${places}))`;
}
