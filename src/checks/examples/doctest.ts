import type { Expectation } from "../../engine/ports/checks";
import { readAssertion, sidesOf } from "./assertion";
import type { Code } from "./code";
import { readInline } from "./inline";
import { respell } from "./respell";
import { concrete, leadingResult, leadingValue } from "./result";
import { firstLine, leadingStatement } from "./scan";
import { addExample, addStep, freeNames, type Session, showsTarget, usesSetup } from "./session";

/** One prompt. `written` has its comments, and `source` is ready to run. */
interface Entry {
  written: string;
  source: string;
  code: Code | undefined;
  output: string;
  directives?: string[];
}

const PROMPT = /^([ \t]*)(?:(?:@example|examples?:|e\.g\.) +)?(>>>|>(?= )) ?/i;
const PROSE = /^(?:[@:]\w|# |\/\/ |(?:[A-Z][a-z]+ ?)+\d*:|\p{L}+,?(?: \S+){3})/u;

/** Reads one prompt of a doctest or of Node's REPL, with its continuation lines and its output. */
export function readDoctest(text: string, session: Session): number | undefined {
  const { scope } = session;
  const [prompt, indent = "", mark] = PROMPT.exec(text) ?? [];
  if (prompt === undefined || (mark === ">" && scope.python)) return undefined;
  const typed = typedAt(text.slice(prompt.length), scope.python);
  const afterSource = prompt.length + typed.length;
  const lines = outputLines(text.slice(afterSource), indent.length);
  const entry = entryOf(typed, lines, session);
  const { written, output } = entry;
  // A lone `>` may also quote prose.
  if (mark === ">" && !entry.code) return undefined;
  if (entry.directives?.includes("+SKIP")) return afterSource;

  const hasOwnResult = /^(#|\/\/)/.test(output) || (PROSE.test(output) && /\)\s*(==|[-=]>)/.test(written));
  if (output && !hasOwnResult) {
    readAnswered(entry, session);
    // Prose that follows the result may hold examples of its own.
    const { kind, text: result } = expectationOf(output, entry.source, session);
    const taken = kind === "value" ? lines.slice(0, result.split("\n").length) : lines;
    return afterSource + taken.reduce((length, line) => length + line.length + 1, 0);
  }
  const used = readAssertion(written, session) ?? readInline(`${written}\n${output}`, session);
  if (used === undefined) readSilent(entry, text.slice(afterSource), session);
  return afterSource;
}

function typedAt(text: string, python: boolean): string {
  const continued = /^.*(?:\n[ \t]*\.\.\.(?: .*)?(?!.))+/.exec(text)?.[0];
  return continued ?? text.slice(0, leadingStatement(text, python).end);
}

/** Output ends at a blank line, a prompt or a tag, or where the text steps back to the left. */
function outputLines(text: string, indent: number): string[] {
  const block = /^(?:\n(?![ \t]*(?:>>>|> |@\w|(?!.))).*)*/.exec(text)?.[0] ?? "";
  const lines = block.split("\n").slice(1);
  const outdented = lines.findIndex((line) => line.search(/\S/) < indent);
  return outdented < 0 ? lines : lines.slice(0, outdented);
}

function entryOf(typed: string, lines: string[], session: Session): Entry {
  const { scope } = session;
  const written = typed.replace(/\n[ \t]*\.\.\. ?/g, "\n").trimEnd();
  const statement = leadingStatement(written, scope.python);
  const source = respell(statement.end < written.length ? written : statement.code, session).replace(
    /;$/,
    "",
  );
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  return {
    written,
    source,
    code: scope.parse(source),
    output: lines.map((line) => line.slice(margin).trimEnd()).join("\n"),
    directives: /#\s*doctest:(.*)/.exec(written)?.[1]?.match(/[+-]\w+/g) ?? undefined,
  };
}

function readAnswered({ written, source, code, output, directives }: Entry, session: Session): void {
  const { callee, globals, python } = session.scope;
  const giveUp = (): void => void session.unread.push(`>>> ${firstLine(written)}`);
  if (!code) return readInline(written, session) === undefined ? giveUp() : undefined;
  if (!showsTarget(source, code, session)) {
    const called = /^[\w$]+(?=\()/.exec(source)?.[0];
    if (code.isExpression && !usesSetup(code, session)) {
      // Perhaps the target under an older name, or a method without an object.
      if (called && (called === callee.name || !globals.has(called))) giveUp();
    } else if (!output.startsWith("Traceback")) addStep(source, code, session);
    return;
  }
  if (freeNames(code, "call", session).length > 0 || (!code.isExpression && !python)) return giveUp();
  const expected = { ...expectationOf(output, source, session), ...(directives && { directives }) };
  const sides = /^true$/i.test(expected.text) ? sidesOf(source, session) : undefined;
  if (sides && concrete(sides[1].text, "call", session)) addExample(...sides, session);
  else addExample(code.isExpression ? source : `exec(${JSON.stringify(source)})`, expected, session);
}

/** A prompt without output is set-up. Among prompts that show results, doctest takes it to mean None. */
function readSilent({ source, code }: Entry, rest: string, session: Session): void {
  const { callee, python, keepsState } = session.scope;
  const isCall = source.startsWith(`${callee.name}(`);
  if (!code || (isCall && !source.endsWith(")"))) {
    if (source.includes(callee.name)) session.unread.push(source);
    return;
  }
  if (isCall && freeNames(code, "call", session).length > 0) return;
  if (!isCall || usesSetup(code, session) || keepsState) return addStep(source, code, session);
  const shownEarlier = session.examples.some(
    ({ expression, expected }) => expression.startsWith(callee.name) && expected.kind === "value",
  );
  const shownLater = new RegExp(String.raw`>>> ${callee.name}\(.*\n[ \t]*(?!>>>|Traceback)\S`);
  if (python && (shownEarlier || shownLater.test(rest)))
    addExample(source, { kind: "value", text: "None" }, session);
}

function expectationOf(
  output: string,
  source: string,
  session: Session,
): Exclude<Expectation, { kind: "changes" }> {
  if (output.startsWith("Traceback (")) {
    const error = /^(?!Traceback \()\w[^]*/m.exec(output)?.[0] ?? "";
    return { kind: "raises", text: error.replace(/:\s*\.\.\.$|^Exception$/, "") };
  }
  if (/\b(print|console\.log)\(/.test(source)) return { kind: "value", text: output };
  if (/^(Uncaught |\w*(Error|Exception)(:|$))/.test(output)) {
    return {
      kind: "raises",
      text: leadingResult(output.replace("Uncaught ", ""), session)?.expected.text ?? "",
    };
  }
  // People often go on with their prose right under the result.
  const value = leadingValue(output, session);
  const rest = output.slice(value?.end).replace(/^[ \t]*(?:(?:#|\/\/).*)?/, "");
  const isWhole = rest === "" || (rest.startsWith("\n") && PROSE.test(rest.trim()));
  return { kind: "value", text: value && isWhole ? value.text : output };
}
