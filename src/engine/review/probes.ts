import { sameCall } from "../behaviour";
import type { Call, Candidate, Execution } from "../ports/checks";
import type { Draft, Run } from "../run";
import type { StepContext } from "../step";
import { askForCalls } from "./proposed-calls";

/** Makes inputs from the types. The model is asked only where they and the examples give none, or an empty object. */
export async function withProbes(
  run: Run,
  draft: Draft,
  candidate: Candidate,
  context: StepContext,
): Promise<Run> {
  const invented = await context.checks.inventCalls(candidate);
  const needsModel = invented.every(({ setup }) => setup) && (run.examples.length === 0 || rewrites(run));
  const [proposed, charged] =
    needsModel && draft.callee ? await askForCalls(run, draft, draft.callee, context) : [[], run];
  const calls = [...proposed, ...invented];
  const isNew = (call: Call, index: number): boolean =>
    ![...run.examples, ...calls.slice(0, index)].some((other) => sameCall(call, other));
  return { ...charged, probes: calls.filter(isNew) };
}

/** Undefined when every input was sound. A broken one says nothing of any draft. */
export function withoutBrokenProbes(run: Run, execution: Execution): Run | undefined {
  const outcomes = execution.ran
    ? execution.trials.slice(run.examples.length).map(({ outcome }) => outcome)
    : [];
  const isBroken = outcomes.map((outcome) => outcome.status === "unjudged" && outcome.isBadInput);
  if (!isBroken.includes(true)) return undefined;
  return { ...run, probes: run.probes?.filter((_, index) => !isBroken[index]), original: undefined };
}

/** Runs the user's own code on the same inputs as its rewrites. */
export async function withOriginal(run: Run, { checks, signal }: StepContext): Promise<Run> {
  if (run.original || !rewrites(run)) return run;
  const { source, target, examples, probes = [] } = run;
  const own = { source, text: source.text, lines: target.lines, callee: target.callee };
  const execution = await checks.execute(own, [...examples, ...probes], signal);
  const trials = execution.ran ? execution.trials : [];
  const outcomes = trials.slice(examples.length).map(({ outcome }) => outcome);
  return { ...run, original: { examples: trials.slice(0, examples.length), probes: outcomes } };
}

function rewrites({ target }: Run): boolean {
  return (target.kind === "function" || target.kind === "code") && target.callee !== undefined;
}
