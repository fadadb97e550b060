import { assembleEngine } from "../../src/assemble";
import type { Request } from "../../src/engine/api";
import { expectationOf, isCrash } from "../../src/engine/behaviour";
import { textWith } from "../../src/engine/draft-text";
import { bestIteration, openQuestion } from "../../src/engine/offer";
import type { Call, Checks, Example, Expectation } from "../../src/engine/ports/checks";
import type { Decision, Run, Settings } from "../../src/engine/run";
import { Fault } from "../../src/fault";
import { startMockServer } from "../../test/support/mock-server";
import { candidateOf, type Job, type Task } from "../tasks/task";
import { type Attempt, ATTEMPT_MS, type Setup, stopwatch, type System } from "./system";

export interface Redraft {
  redraft: System;
  /** Goes on from Redraft's stored run, with one question answered from the reference solution. */
  answered: System;
  /** The examples that Redraft reads from the comment. */
  examplesOf(job: Job): Promise<Example[]>;
  dispose(): Promise<void>;
}

export function redraftSystems(
  { server, settings }: Setup,
  checks: Checks,
  stored: (task: Task) => Attempt | undefined,
): Redraft {
  let onRun: ((run: Run) => void) | undefined;
  const engine = assembleEngine({ listener: { onRun: (run) => onRun?.(run), onActivity: () => undefined } });
  const warmed = new Set<string>();

  /** One draft from a scripted server starts the sandbox and the type checker, at no cost in model time. */
  async function prepare({ job }: Task): Promise<void> {
    const kind = `${job.source.language} ${job.source.root}`;
    if (warmed.has(kind)) return;
    warmed.add(kind);
    const body = job.source.language === "python" ? "    return 0" : '  return JSON.parse("0");\n}';
    const scripted = await startMockServer({ replies: [`\n${body}\n\`\`\``] });
    const run = await engine.open(requestOf(job, { ...settings, maxIterations: 1 }));
    await engine.advance(run, { host: scripted.url, protocol: "ollama" }).finally(() => scripted.close());
  }

  async function advance(run: Run, decision?: Decision): Promise<Run> {
    const timer = setTimeout(() => void engine.stop(run.id), ATTEMPT_MS);
    const ended = await engine.advance(run, server, decision).finally(() => clearTimeout(timer));
    if (ended.fault && !isOwnFault(ended.fault.cause))
      throw new Fault(ended.fault.cause, ended.fault.message);
    return ended;
  }

  const redraft: System = {
    prepare,
    async attempt({ job }) {
      const elapsed = stopwatch();
      let firstCheckedMs: number | undefined;
      onRun = ({ iterations }) => {
        if (iterations.some(({ draft, review }) => draft && review)) firstCheckedMs ??= elapsed();
      };
      const run = await advance(await engine.open(requestOf(job, settings)));
      return { ms: elapsed(), firstCheckedMs, ...outcomeOf(run) };
    },
  };

  const answered: System = {
    takes: (task) => task.form === "no-examples" && task.reference !== undefined && !!stored(task)?.run,
    prepare,
    async attempt(task) {
      const { run, ms = 0 } = stored(task) ?? {};
      if (!run) throw new Error(`No stored run of ${task.id} to go on from.`);
      const call = openQuestion(run)?.call;
      const expected = call && (await referenceAnswer(checks, task, call));
      if (!expected) return { ms, answered: false, ...outcomeOf(run) };
      const elapsed = stopwatch();
      const ended = await advance(run, { kind: "example", call, expected });
      return { ms: ms + elapsed(), answered: true, ...outcomeOf(ended) };
    },
  };

  return {
    redraft,
    answered,
    examplesOf: async (job) => (await engine.open(requestOf(job, settings))).examples,
    dispose: () => engine.dispose(),
  };
}

export function requestOf({ source, selection }: Job, settings: Settings): Request {
  return { source, selection, instruction: "", settings };
}

export function outcomeOf(run: Run): Pick<Attempt, "text" | "run" | "error"> {
  const draft = run.iterations[bestIteration(run) ?? -1]?.draft;
  return { text: draft ? textWith(run, draft) : run.source.text, run, error: run.fault?.message };
}

/** A fault that counts against the system. Any other is the server's, and ends the benchmark unrecorded. */
export function isOwnFault(cause: Fault["cause"]): boolean {
  return ["prompt-too-long", "sandbox-crashed", "bad-input", "internal"].includes(cause);
}

/** Where the reference merely crashes, the input is outside the task, and a user would have no answer. */
async function referenceAnswer(checks: Checks, task: Task, call: Call): Promise<Expectation | undefined> {
  const candidate = candidateOf(task.job, task.reference ?? "");
  const execution = await checks.execute(candidate, [call], AbortSignal.timeout(ATTEMPT_MS));
  const outcome = execution.ran ? execution.trials[0]?.outcome : undefined;
  return outcome && !isCrash(outcome) ? expectationOf(outcome) : undefined;
}
