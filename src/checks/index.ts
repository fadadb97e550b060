import type { Candidate, Checks, Inspection, Problem } from "../engine/ports/checks";
import type { Source } from "../engine/ports/project";
import { languageNamed } from "../languages";
import { loadSyntax, type Syntax } from "../languages/syntax";
import type { ProjectFiles } from "../project/files";
import { anchored } from "../project/paths";
import type { Runtime } from "../sandbox/protocol";
import { createSandbox } from "../sandbox/sandbox";
import { readExamples } from "./examples/read";
import { exampleLines } from "./examples/write";
import type { Dialect } from "./execute/dialect";
import { execute } from "./execute/execute";
import type * as JavaScript from "./execute/javascript";
import { pythonDialect } from "./execute/python";
import { inventCalls } from "./invent-calls";
import { newProblems } from "./new-problems";
import { inspectPython } from "./python/inspect";
import { runInEnvironment } from "./tools/environment";
import { inspectWithTools } from "./tools/inspect";
import { createTypeScriptChecker } from "./typescript/checker";

const RUNTIMES: Record<string, Runtime | undefined> = {
  python: "python",
  javascript: "javascript",
  javascriptreact: "javascript",
  typescript: "javascript",
  typescriptreact: "javascript",
};

export function createChecks(files: ProjectFiles): Checks & { dispose(): Promise<void> } {
  const sandboxes = { python: createSandbox("python"), javascript: createSandbox("javascript") };
  const typescript = createTypeScriptChecker(files);

  function dialectOf(runtime: Runtime, source: Source): Dialect {
    if (runtime === "python") return pythonDialect(source, files);
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- the compiler is large, so it loads on first use
    return (require("./execute/javascript") as typeof JavaScript).javascriptDialect(source, files);
  }

  async function inspect(candidate: Candidate, signal: AbortSignal): Promise<Inspection> {
    const runtime = RUNTIMES[candidate.source.language];
    if (runtime === "javascript") return typescript.inspect(candidate);
    const language = languageNamed(candidate.source.language);
    if (!language)
      return { problems: [], checked: [], skipped: ["Syntax was not checked in this language."] };
    const syntax = await loadSyntax(language);
    const first = runtime
      ? await inspectPython(located(candidate), { syntax, files, sandbox: sandboxes.python }, signal)
      : parse(syntax, candidate);
    if (runtime && first.problems.length > 0) return first;
    const tools = await inspectWithTools(candidate, files, signal);
    // A compiler has the last word on syntax: a grammar can lag behind its language, and knows no macros.
    const isOverruled = !runtime && tools.checked.length > 0;
    return {
      problems: isOverruled ? tools.problems : [...first.problems, ...tools.problems],
      checked: [...first.checked, ...tools.checked],
      skipped: [...first.skipped, ...tools.skipped],
    };
  }

  return {
    readExamples,
    writeExamples: exampleLines,
    inventCalls,
    inspect,
    warm(source) {
      const runtime = RUNTIMES[source.language];
      if (runtime) sandboxes[runtime].warm();
      if (runtime === "javascript") typescript.warm(source);
    },
    async execute(candidate, calls, signal) {
      const runtime = RUNTIMES[candidate.source.language];
      const language = languageNamed(candidate.source.language);
      if (!runtime || !language) {
        return { ran: false, reason: "the sandbox runs only Python, TypeScript and JavaScript" };
      }
      const placed = located(candidate);
      const dialect = dialectOf(runtime, placed.source);
      return execute(
        placed,
        calls,
        { dialect, syntax: await loadSyntax(language), sandbox: sandboxes[runtime] },
        signal,
      );
    },
    runInEnvironment: (candidate, examples, signal) => runInEnvironment(candidate, examples, files, signal),
    async dispose() {
      await Promise.all(Object.values(sandboxes).map((sandbox) => sandbox.dispose()));
    },
  };
}

function located(candidate: Candidate): Candidate {
  return { ...candidate, source: anchored(candidate.source) };
}

function parse(syntax: Syntax, candidate: Candidate): Inspection {
  const errorsIn = (text: string): Problem[] =>
    syntax.outline(text).errors.map((error) => ({ kind: "syntax", ...error }));
  const problems = newProblems(errorsIn(candidate.source.text), errorsIn(candidate.text), candidate);
  return { problems, checked: ["syntax"], skipped: [] };
}
