import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { assetPath } from "../../assets";
import { expectedText } from "../../engine/behaviour";
import type { Callee, EnvironmentReport, Example } from "../../engine/ports/checks";
import { loadSyntax, type Syntax } from "../../languages/syntax";
import { languageNamed } from "../../languages";
import { counted } from "../../plural";
import { findProgram, findPython, runProgram } from "../../project/programs";
import { pythonRoots } from "../../project/python";
import { namesIn } from "../../project/words";
import type * as JavaScript from "../execute/javascript";
import { judge, showError } from "../execute/judge";
import { moduleName } from "../execute/python";
import { statementsOf, textOf, wholeSlice } from "../execute/slice";
import type { HarnessJob, HarnessReply } from "./harness/job";
import { type Job, untested } from "./job";

const LIMIT_MS = 20_000;

/** Runs each example in a process of its own, with the real interpreter and the installed packages. */
export async function runExamples(job: Job, examples: Example[]): Promise<EnvironmentReport | undefined> {
  const { candidate, copy, signal } = job;
  const { source, callee, lines } = candidate;
  const language = languageNamed(source.language);
  // What a call changes can be watched only in the sandbox.
  const runnable = examples.filter(({ expected }) => expected.kind !== "changes");
  if (!language?.runs || !callee || runnable.length === 0) return undefined;
  const isPython = language.id === "python";
  const program = await (isPython ? findPython(source) : findProgram(source, ["node"]));
  if (!program) return untested(`${isPython ? "Python" : "Node"} was not found on PATH`);
  const syntax = await loadSyntax(language);

  const replyFile = path.join(copy.scratch, "reply.json");
  const ask = async (text: string, example: Example): Promise<HarnessReply | "endless"> => {
    const input = JSON.stringify(await prepare(job, syntax, text, callee, example));
    const args = [assetPath("environment", isPython ? "main.py" : "main.js"), replyFile];
    await rm(replyFile, { force: true });
    const cwd = copy.pathOf(source.root ?? path.dirname(source.path));
    const { timedOut, output } = await runProgram(program, { args, cwd, input }, LIMIT_MS, signal);
    const reply = await readFile(replyFile, "utf8").catch(() => "");
    if (reply) return JSON.parse(reply) as HarnessReply;
    const reason = `${path.basename(program)} ended early (${output.trim().split("\n").at(-1)?.slice(0, 200)})`;
    return timedOut ? "endless" : { status: "lacks", reason };
  };
  const loadsWithoutDraft = async (): Promise<boolean> => {
    const reply = await ask(source.text, {
      expression: "0",
      expected: { kind: "raises", text: "" },
      origin: "test",
    });
    return reply !== "endless" && reply.status === "returned";
  };

  const failures: string[] = [];
  const reasons: string[] = [];
  let held = 0;
  for (const example of runnable) {
    const reply = await ask(candidate.text, example);
    const call = [example.setup, example.expression].filter(Boolean).join("\n");
    if (reply === "endless" || (reply.status === "raised" && reply.phase === "load")) {
      const problem =
        reply === "endless"
          ? `${call} did not finish in ${LIMIT_MS / 1000} seconds`
          : `The file fails to load with ${showError(reply.error)}`;
      return (await loadsWithoutDraft())
        ? { verdict: "failed", summary: problem, failures: [problem] }
        : untested(problem);
    }
    const { outcome, holds } = judge({ call: example, isMistyped: false }, reply, {
      lineOf: ({ line }) => line,
      isInDraft: (line) => lines.start <= line && line < lines.end,
      omitted: new Set(statementsOf(syntax, candidate.text).flatMap(({ binds }) => [...binds])),
    });
    if (holds) held++;
    else if (holds === undefined) reasons.push(outcome.shown);
    else failures.push(`${call} must ${expectedText(example)}, but ${outcome.status} ${outcome.shown}`);
  }
  const total = `of ${counted(runnable.length, "example")}`;
  if (failures.length > 0)
    return { verdict: "failed", summary: `Failed ${failures.length} ${total}`, failures };
  return held > 0
    ? { verdict: "passed", summary: `Passed ${held} ${total}`, failures }
    : untested(`No example could run: ${reasons[0]}`);
}

/** As in the sandbox, the file's definitions are loaded and its top-level work is not done. */
async function prepare(
  { candidate: { source }, files, copy }: Job,
  syntax: Syntax,
  text: string,
  callee: Callee,
  example: Example,
): Promise<HarnessJob> {
  const { setup = "", expression, expected } = example;
  const statements = statementsOf(syntax, text);
  const mentioned = new Set([
    callee.owner ?? callee.name,
    ...namesIn(`${setup} ${expression} ${expected.text}`),
  ]);
  const names = [...mentioned].filter((name) => statements.some(({ binds }) => binds.has(name)));
  const kept = wholeSlice(statements, names, callee.name);
  const common = {
    path: copy.pathOf(source.path),
    expected:
      expected.kind === "value" ? { text: expected.text, directives: expected.directives ?? [] } : undefined,
  };
  if (source.language === "python") {
    copy.write(textOf(kept));
    const module = moduleName(source);
    const depth = module.split(".").length + (path.basename(source.path) === "__init__.py" ? 1 : 0);
    const home = path.resolve(common.path, ...Array<string>(depth).fill(".."));
    return { ...common, setup, expression, module, roots: [home, ...pythonRoots(source).map(copy.pathOf)] };
  }

  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the compiler is large, so it loads on first use
  const dialect = (require("../execute/javascript") as typeof JavaScript).javascriptDialect(source, files);
  const call = dialect.call(setup, expression);
  const texts = new Map([[source.path, dialect.program(kept, names).load.chunks[0]?.text ?? ""]]);
  const modules: HarnessJob["modules"] = {};
  for (const [from, code] of texts) {
    const imports: Record<string, string> = {};
    for (const [, module = ""] of (from === source.path ? code + call.setup : code).matchAll(
      /\brequire\(["'](.+?)["']\)/g,
    )) {
      const found = await dialect.answer({ module, from });
      // Node loads installed packages itself.
      if (!found || found.path.includes("node_modules")) continue;
      imports[module] = copy.pathOf(found.path);
      if (!texts.has(found.path)) texts.set(found.path, found.text);
    }
    modules[copy.pathOf(from)] = { text: code, imports };
  }
  return { ...common, ...call, modules };
}
