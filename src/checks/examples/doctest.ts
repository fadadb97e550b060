import type { Expectation } from "../../engine/ports/checks";
import { readAssertion, sidesOf } from "./assertion";
import type { Code } from "./code";
import { readInline } from "./inline";
import { respell } from "./respell";
import { concrete, leadingResult, leadingValue } from "./result";
import { addExample, addStep, freeNames, type Session, showsTarget } from "./session";
import { firstLine, leadingStatement } from "./scan";

const PROMPT = /^([ \t]*)(?:(?:@example|examples?:|e\.g\.) +)?(>>>|>(?= )) ?/i;
const PROSE = /^(?:[@:]\w|(?:[A-Z][a-z]+ ?)+\d*:|\p{L}+,?(?: \S+){3})/u;

/** Reads one prompt of a doctest or of Node's REPL, with its continuation lines and its output. */
export function readDoctest(text: string, session: Session): number | undefined {
  const { scope } = session;
  const [prompt, indent = "", mark] = PROMPT.exec(text) ?? [];
  if (prompt === undefined || (mark === ">" && scope.python)) return undefined;
  const continued = /^.*(?:\n[ \t]*\.\.\.(?: .*)?$)*/m.exec(text.slice(prompt.length))?.[0] ?? "";
  const typed = continued.includes("\n")
    ? continued
    : text.slice(prompt.length, prompt.length + leadingStatement(text.slice(prompt.length), scope.python).end);
  const afterSource = prompt.length + typed.length;
  const block = /^(?:\n(?![ \t]*(?:>>>|> |$)).*)*/m.exec(text.slice(afterSource))?.[0] ?? "";
  const lines = outputLines(block, indent.length);
  const end = afterSource + lines.reduce((length, line) => length + line.length + 1, 0);

  const written = typed.replace(/\n[ \t]*\.\.\. ?/g, "\n").trimEnd();
  const directives = /#\s*doctest:(.*)/.exec(written)?.[1]?.match(/[+-]\w+/g) ?? undefined;
  if (directives?.includes("+SKIP")) return end;
  const statement = leadingStatement(written, scope.python);
  const source = respell(statement.end < written.length ? written : statement.code, scope).replace(/;$/, "");
  const code = scope.parse(source);
  const output = dedent(lines);
  if (!output || /^(#|\/\/)/.test(output) || (PROSE.test(output) && leadingClaim(written))) {
    const used = readAssertion(written, session) ?? readInline(`${written}\n${output}`, session);
    if (used === undefined) readSilent(source, code, text.slice(end), session);
    return afterSource;
  }
  if (!code) {
    if (mark === ">") return undefined;
    if (readInline(written, session) === undefined) session.unread.push(firstLine(text).trim());
  } else if (!showsTarget(source, code, session)) {
    const isStray = [...code.reads].some((name) => source.startsWith(`${name}(`) && !scope.globals.has(name));
    if (isStray && ![...code.reads].some((name) => session.bindings.has(name))) session.unread.push(firstLine(text).trim());
    else if (!code.isExpression || [...code.reads].some((name) => session.bindings.has(name))) {
      if (!output.startsWith("Traceback")) addStep(source, code, session);
    }
  } else if (freeNames(code, "call", session).length > 0 || (!code.isExpression && !scope.python)) {
    session.unread.push(firstLine(text).trim());
  } else {
    const expected = { ...expectationOf(output, source, session), ...(directives && { directives }) };
    const sides = /^true$/i.test(expected.text) ? sidesOf(source, session) : undefined;
    if (sides && concrete(sides[1].text, "result", session)) addExample(...sides, session);
    else addExample(code.isExpression ? source : `exec(${JSON.stringify(source)})`, expected, session);
  }
  return end;
}

function leadingClaim(source: string): boolean {
  return /\)\s*(==|[-=]>)/.test(source);
}

/** A prompt without output is set-up. Among prompts that show results, doctest takes it to mean None. */
function readSilent(source: string, code: Code | undefined, rest: string, session: Session): void {
  const { callee, python } = session.scope;
  const isCall = source.startsWith(`${callee.name}(`);
  if (!code || (isCall && !source.endsWith(")"))) {
    if (source.includes(callee.name)) session.unread.push(source);
    return;
  }
  if (freeNames(code, "call", session).length > 0 && isCall) return;
  const standsAlone = isCall && ![...code.reads].some((name) => session.bindings.has(name));
  if (!standsAlone || session.scope.keepsState) return addStep(source, code, session);
  const othersShowResults =
    session.examples.some(({ expression, expected }) => expression.startsWith(callee.name) && expected.kind === "value") ||
    new RegExp(String.raw`>>> ${callee.name}\(.*\n[ \t]*(?!>>>|Traceback)\S`).test(rest);
  if (python && othersShowResults) addExample(source, { kind: "value", text: "None" }, session);
}

function outputLines(block: string, indent: number): string[] {
  const lines = block.split("\n").slice(1);
  const dedented = lines.findIndex((line) => line.search(/\S/) < indent || /^\s*@\w/.test(line));
  return dedented < 0 ? lines : lines.slice(0, dedented);
}

function dedent(lines: string[]): string {
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent).trimEnd()).join("\n");
}

function expectationOf(output: string, source: string, session: Session): Expectation & { kind: "value" | "raises" } {
  if (output.startsWith("Traceback (")) {
    const error = /^(?!Traceback \()\w[^]*/m.exec(output)?.[0] ?? "";
    return { kind: "raises", text: error.replace(/:\s*\.\.\.$/, "").replace(/^Exception$/, "") };
  }
  if (/\b(print|console\.log)\(/.test(source)) return { kind: "value", text: output };
  if (/^(Uncaught |\w*(Error|Exception)(:|$))/.test(output)) {
    return { kind: "raises", text: leadingResult(output.replace("Uncaught ", ""), session)?.expected.text ?? "" };
  }
  // People often go on with their prose right under the result.
  const value = leadingValue(output, session);
  const rest = output.slice(value?.end).replace(/^[ \t]*(?:(?:#|\/\/).*)?/, "");
  const isWhole = rest === "" || (rest.startsWith("\n") && PROSE.test(rest.trim()));
  return { kind: "value", text: value && isWhole ? value.text : output };
}
