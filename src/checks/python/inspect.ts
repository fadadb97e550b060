import { LRUCache } from "lru-cache";
import type { Candidate, Inspection, Problem } from "../../engine/ports/checks";
import type { Syntax } from "../../languages/syntax";
import { type LineRange, overlaps } from "../../lines";
import type { ProjectFiles } from "../../project/files";
import { mention } from "../../project/words";
import type { InspectReply } from "../../sandbox/requests";
import type { Sandbox } from "../../sandbox/sandbox";
import { globalsIn } from "../execute/names";
import { moduleName, pythonModules } from "../execute/python";
import { replyOf } from "../execute/rounds";
import { statementsOf, textOf } from "../execute/slice";
import { newProblems } from "../new-problems";
import { pythonMinor } from "./version";

const LIMIT_MS = 10_000;
const originals = new LRUCache<string, Problem[]>({ max: 8 });

/** Compiles the draft in the sandbox, and looks there for names and attributes that do not exist. */
export async function inspectPython(
  candidate: Candidate,
  { syntax, sandbox, files }: { syntax: Syntax; sandbox: Sandbox; files: ProjectFiles },
  signal: AbortSignal,
): Promise<Inspection> {
  const { source, text, lines } = candidate;
  const minor = await pythonMinor(source, files);
  const common = {
    action: "inspect",
    path: source.path,
    module: moduleName(source),
    globals: globalsIn(text),
    minor,
  } as const;

  return sandbox.use(pythonModules(source, files), signal, async (run) => {
    const inspect = async (part: string, range: LineRange): Promise<InspectReply> =>
      replyOf<InspectReply>(
        await run({ ...common, ...range, text: part }, { from: "clean", limitMs: LIMIT_MS, round: 0 }),
      ).reply;
    const isBroken = (problems: Problem[]): boolean => problems.some(({ kind }) => kind === "syntax");

    let reply = await inspect(excerpt(syntax, candidate), lines);
    if (reply.status !== "inspected") {
      return {
        problems: [],
        checked: [],
        skipped: ["Syntax and names were not checked: the file is too large for the sandbox."],
      };
    }
    // The excerpt's own edges are only as good as the grammar's guess at broken code.
    const whole = isBroken(reply.problems) ? await inspect(text, lines) : reply;
    if (whole.status === "inspected") reply = whole;

    // Cells share their names, and a class may get attributes from code that cannot be seen here.
    const isCell = source.path.endsWith(".ipynb");
    const found = reply.problems
      .filter(({ attribute }) => !attribute || !mention(attribute, "(\\.|import .*)").test(source.text))
      .filter((problem) => !isCell || problem.kind !== "unknown-name")
      .map(({ kind, message, line, symbol }) => ({ kind, message, line, ...(symbol && { symbol }) }));
    const rows = text.split("\n");
    let before: Problem[] = [];
    if (isBroken(found) || found.some(({ line }) => source.text.includes(rows[line] ?? ""))) {
      const key = `${source.path} ${minor} ${source.text}`;
      const original = originals.has(key)
        ? undefined
        : await inspect(source.text, { start: 0, end: source.text.split("\n").length });
      if (original?.status === "inspected") originals.set(key, original.problems);
      before = originals.get(key) ?? [];
    }

    const unique = [
      ...new Map(found.map((problem) => [problem.message, problem] as const).reverse()).values(),
    ];
    const problems = newProblems(
      before,
      unique.sort((a, b) => a.line - b.line),
      candidate,
    );
    if (isBroken(found) && !isBroken(problems)) {
      return {
        problems,
        checked: [],
        skipped: ["Syntax and names were not checked: the file has an earlier syntax error."],
      };
    }
    const namesChecked = !isBroken(found) && !isCell && reply.skipped.length === 0;
    return { problems, checked: namesChecked ? ["syntax", "names"] : ["syntax"], skipped: reply.skipped };
  });
}

/**
 * Compiling a long file in WebAssembly is slow. The draft's own statements are enough, with the imports and
 * classes that they name, and a stand-in for every other name that the file binds.
 */
function excerpt(syntax: Syntax, { text, lines }: Candidate): string {
  const statements = statementsOf(syntax, text);
  const own = statements.filter((statement) => overlaps(statement.lines, lines));
  const isComplete = syntax.outline(text).errors.every(({ line }) => line < lines.start || line >= lines.end);
  if (!isComplete || own.length === 0) return text;
  const named = new Set(own.flatMap(({ reads, later }) => [...reads, ...later.reads]));
  const bases = new Set(own.flatMap(({ reads }) => [...reads]));
  const kept = new Set(own);
  for (const statement of statements.toReversed()) {
    const binds = [...statement.binds];
    const isBase = /^(@|class )/.test(statement.text) && binds.some((name) => bases.has(name));
    const isImport =
      /^(import|from) /.test(statement.text) &&
      (binds.length === 0 || binds.some((name) => named.has(name) || bases.has(name)));
    if (isBase) for (const name of statement.reads) bases.add(name);
    if (isBase || isImport || /^from __future__|^\s+from \S+ import \*/m.test(statement.text))
      kept.add(statement);
  }
  const others = statements.filter((statement) => !kept.has(statement)).flatMap(({ binds }) => [...binds]);
  const standIns = [...new Set(others)].filter((name) => named.has(name)).map((name) => `${name} = ...\n`);
  return `${textOf(statements.filter((statement) => kept.has(statement)))}\n${standIns.join("")}`;
}
