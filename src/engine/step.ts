import type { Activity } from "./api";
import type { Checks } from "./ports/checks";
import type { Model } from "./ports/model";
import type { Project } from "./ports/project";
import type { Iteration, Run } from "./run";

export interface Services {
  model: Model;
  project: Project;
  checks: Checks;
}

/** What a node of the graph works with. */
export interface StepContext extends Services {
  signal: AbortSignal;
  report(activity: Activity): void;
  /** Shows a state before the step ends. It is kept if the step is aborted. */
  publish(run: Run): void;
}

export type Node = (run: Run, context: StepContext) => Promise<Run>;

export function withIteration(
  run: Run,
  index: number,
  change: (iteration: Iteration) => Partial<Iteration>,
): Run {
  return {
    ...run,
    iterations: run.iterations.map((one, at) => (at === index ? { ...one, ...change(one) } : one)),
  };
}

/** The iteration that the step at hand is about. */
export function subjectOf({ next, iterations }: Run): number {
  return "iteration" in next ? next.iteration : iterations.length - 1;
}
