import type { Callee, Example, ReadExamples } from "../../engine/ports/checks";
import type { Source } from "../../engine/ports/project";
import { readAssertion } from "./assertion";
import { readDoctest } from "./doctest";
import { readInline } from "./inline";
import { readGiven, readInputOutput, readPairs } from "./input-output";
import { respell } from "./respell";
import { scopeOf } from "./scope";
import { addStep, freeNames, type Reader, type Session, usesSetup } from "./session";
import { firstLine, leadingStatement } from "./scan";
import { uncomment } from "./uncomment";

/** The first that knows a line takes it. */
const READERS: Reader[] = [
  readDoctest,
  readAssertion,
  readInputOutput,
  readInline,
  readGiven,
  readPairs,
  readSetup,
];

/** The examples about `callee` in a comment, a docstring or an instruction. See docs/examples.md. */
export async function readExamples(
  source: Source,
  text: string,
  callee: Callee,
  origin: Example["origin"],
): Promise<ReadExamples> {
  const scope = await scopeOf(source, callee);
  if (!scope) return { examples: [], unread: [] };
  const session: Session = {
    scope,
    steps: [],
    bindings: new Map(),
    examples: [],
    unread: [],
    amongExamples: origin === "instruction",
  };
  let rest = uncomment(text, scope.python);
  while (rest !== "") {
    const heading = /^\W*(?:for )?(examples?\b|\w+:\s*$|(?<=@)\w+)/i.exec(firstLine(rest))?.[1];
    if (heading) session.amongExamples = /^example/i.test(heading);
    let used: number | undefined;
    for (const reader of READERS) used ??= reader(rest, session);
    rest = rest.slice(used).replace(/^[^\n]*\n?/, "");
  }
  const distinct = new Map(
    session.examples.map((example) => [JSON.stringify(example), { ...example, origin }]),
  );
  return { examples: [...distinct.values()], unread: [...new Set(session.unread)] };
}

/** Reads a line of code that later examples may build on: a variable, an import, or a call on a variable. */
function readSetup(text: string, session: Session): number | undefined {
  const indent = /^[ \t]*(?:@example +)?/.exec(text)?.[0].length ?? 0;
  if (!/^[\w$].*[=(]|^(import|from) /.test(firstLine(text).slice(indent))) return undefined;
  const { code: written, end } = leadingStatement(text.slice(indent), session.scope.python);
  const source = respell(written, session);
  const code = session.scope.parse(source);
  if (!code || source.endsWith(":") || freeNames(code, "call", session).length > 0) return undefined;
  if (code.defines.size === 0 && !usesSetup(code, session)) return undefined;
  addStep(source, code, session);
  return indent + end;
}
