import { createChecks } from "../src/checks";
import { textWith } from "../src/engine/draft-text";
import { Fault } from "../src/fault";
import { createModel } from "../src/model";
import { createProjectFiles } from "../src/project/files";
import { appendResult, type Key, keyOf, readResults, type Result } from "./results";
import { aiderSystems } from "./systems/aider";
import { baselines } from "./systems/baselines";
import { isOwnFault, redraftSystems } from "./systems/redraft";
import {
  type Attempt,
  ATTEMPT_MS,
  type Setup,
  stopwatch,
  type System,
  type SystemName,
} from "./systems/system";
import type { Task } from "./tasks/task";

export interface Plan extends Setup {
  tasks: Task[];
  systems: SystemName[];
  label: string;
  file: string;
  /** No attempt starts after this many. */
  minutes: number;
  aider?: string;
}

/** Gives each task to each system in turn, so that the machine's noise falls on all alike. */
export async function runBenchmark(plan: Plan): Promise<void> {
  const elapsed = stopwatch();
  const done = new Map(readResults(plan.file).map((result) => [keyOf(result), result]));
  const model = createModel(plan.server);
  const checks = createChecks(createProjectFiles());
  const redraft = redraftSystems(plan, checks, (task) =>
    done.get(keyOf(keyFor(task, "redraft", plan.label))),
  );
  const aider = aiderSystems(plan, redraft.examplesOf, plan.aider);
  const systems: Record<SystemName, System> = { ...redraft, ...aider, ...baselines(model, plan) };
  const pending = plan.tasks
    .flatMap((task) => plan.systems.map((system) => ({ task, key: keyFor(task, system, plan.label) })))
    .filter(({ key }) => !done.has(keyOf(key)));

  async function measure(name: SystemName, task: Task): Promise<Omit<Result, keyof Key>> {
    await task.stage?.();
    await systems[name].prepare?.(task);
    // The server keeps one prompt. A one-word request replaces it, and loads the model off the clock.
    // A user who answers a question does so with the run's prompt still in the cache.
    if (name !== "answered") {
      await model.warm(
        plan.settings.model,
        [{ role: "user", content: "." }],
        AbortSignal.timeout(ATTEMPT_MS),
      );
    }
    const attempt = await attemptOf(systems[name], task);
    return { number: task.number, model: plan.settings.model, ...(await judged(task, attempt)) };
  }

  try {
    for (const [index, { task, key }] of pending.entries()) {
      if (elapsed() > plan.minutes * 60_000) {
        console.error(
          `Out of time, with ${pending.length - index} to go. The same command goes on from here.`,
        );
        break;
      }
      const system = systems[key.system];
      if (system.takes?.(task) === false) continue;
      const twin = done.get(keyOf({ ...key, system: system.sameAs?.(task) ?? key.system }));
      const result = { ...(twin ?? (await measure(key.system, task))), ...key };
      appendResult(plan.file, result);
      done.set(keyOf(key), result);
      console.error(
        `[${index + 1}/${pending.length}, ${(elapsed() / 60_000).toFixed(1)} min] ${describe(result)}`,
      );
    }
  } finally {
    aider.dispose();
    await Promise.all([redraft.dispose(), checks.dispose()]);
  }
}

/** Judges the final text and every draft, each different text once. */
export async function judged(
  task: Task,
  attempt: Attempt,
): Promise<Attempt & Pick<Result, "right" | "draftsRight">> {
  const { run } = attempt;
  const drafts = run?.iterations.map(({ draft }) => draft && textWith(run, draft));
  const verdicts = new Map<string | undefined, boolean>();
  for (const text of [attempt.text, ...(drafts ?? [])]) {
    if (text !== undefined && !verdicts.has(text)) verdicts.set(text, await task.judge(text));
  }
  const isRight = (text?: string): boolean => verdicts.get(text) ?? false;
  return { ...attempt, right: isRight(attempt.text), draftsRight: drafts?.map(isRight) };
}

async function attemptOf(system: System, task: Task): Promise<Attempt> {
  const elapsed = stopwatch();
  try {
    return await system.attempt(task);
  } catch (error) {
    if (!(error instanceof Fault && isOwnFault(error.cause))) throw error;
    return { text: task.job.source.text, ms: elapsed(), error: error.message };
  }
}

function keyFor({ id, form }: Task, system: SystemName, label: string): Key {
  return { task: id, form, system, label: system === "redraft" || system === "answered" ? label : "" };
}

function describe(result: Result): string {
  const { right, ms, run, draftsRight, error } = result;
  const drafts = run?.iterations.map(
    ({ origin, review }, index) => `${origin} ${review?.verdict} ${draftsRight?.[index] ? "✓" : "✗"}`,
  );
  const notes = [drafts?.join(", "), error].filter(Boolean).join("; ");
  return `${keyOf(result)}: ${right ? "right" : "wrong"} in ${(ms / 1000).toFixed(1)} s${notes && ` (${notes})`}`;
}
