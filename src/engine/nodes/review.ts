import { candidateOf } from "../draft-text";
import { best, ignoresRequest, reviewedDrafts } from "../offer";
import type { Execution } from "../ports/checks";
import { cachedReview } from "../review/cache";
import { judgeExecution, judgeProblems } from "../review/judge";
import { withOpinion } from "../review/opinion";
import { withOriginal, withoutBrokenProbes, withProbes } from "../review/probes";
import { route } from "../router";
import type { Draft, Review, Run } from "../run";
import { type Node, type StepContext, withIteration } from "../step";

const NO_FUNCTION: Execution = { ran: false, reason: "the selection is not a function that can be called." };

/** Facts first, cheapest first. The model gives its opinion only where no example could give a verdict. */
export const review: Node = async (start, context) => {
  const started = Date.now();
  let run = start;
  for (const [index, { draft, review: earlier }] of start.iterations.entries()) {
    if (draft && (!earlier || earlier.stale)) run = await check(run, index, draft, context);
  }

  const subject = best(run);
  const wantsOpinion = subject?.review.verdict === "untested" && subject.review.awaitsOpinion !== false;
  if (wantsOpinion && subject.origin !== "edited" && !ignoresRequest(run, subject)) {
    context.publish(
      withIteration(run, subject.index, () => ({ review: { ...subject.review, awaitsOpinion: true } })),
    );
    context.report({ node: "review", label: "Reviewing" });
    run = await withOpinion(run, subject, context);
  }

  const { next, stopReason, because } = route(run);
  run = withIteration(run, run.iterations.length - 1, ({ elapsedMs }) => ({
    then: because,
    elapsedMs: elapsedMs + Date.now() - started,
  }));
  if (!stopReason) return { ...run, next };
  const conflict = conflictIn(run);
  return { ...run, next, status: "waiting", stopReason: conflict ? "conflict" : stopReason, conflict };
};

async function check(start: Run, index: number, draft: Draft, context: StepContext): Promise<Run> {
  const { checks, signal } = context;
  const reviewed = (run: Run, found: Review): Run =>
    withIteration(run, index, ({ review: earlier }) => ({
      review: earlier ? keepingOpinion(found, earlier) : found,
    }));
  const cached = await cachedReview(start, draft);
  if (cached) return withIteration(start, index, () => ({ review: cached }));

  context.report({ node: "review", label: "Checking" });
  const candidate = candidateOf(start, draft);
  const inspection = await checks.inspect(candidate, signal);
  const broken = judgeProblems(candidate, inspection);
  if (broken) return reviewed(start, broken);

  const execute = async (run: Run): Promise<[Run, Execution]> => {
    const execution = draft.callee
      ? await checks.execute(candidate, [...run.examples, ...(run.probes ?? [])], signal)
      : NO_FUNCTION;
    return [execution.ran && run.probes ? await withOriginal(run, context) : run, execution];
  };
  let [run, execution] = await execute(start);
  // Inputs are made only once a draft is known to run, and to be worth comparing.
  if (!run.probes && execution.ran && execution.trials.every(({ holds }) => holds !== false)) {
    const examplesUnjudged =
      execution.trials.length > 0 && execution.trials.every(({ holds }) => holds === undefined);
    // Choosing inputs may take the model a while, or fail, and the draft is on offer meanwhile.
    const interim = judgeExecution(run, candidate, inspection, execution);
    const summary = interim.verdict === "passed" ? interim.summary : "Not run yet";
    context.publish(reviewed(run, { ...interim, summary, stale: true }));
    if (!examplesUnjudged) [run, execution] = await execute(await withProbes(run, draft, candidate, context));
    const mended = withoutBrokenProbes(run, execution);
    if (mended) [run, execution] = await execute(mended);
  }
  return reviewed(run, judgeExecution(run, candidate, inspection, execution));
}

/** New examples change the facts about a draft, but not what the model thought of it. */
function keepingOpinion(review: Review, { score, findings, awaitsOpinion }: Review): Review {
  return {
    ...review,
    score,
    awaitsOpinion,
    findings: [...review.findings, ...findings.filter(({ by }) => by === "model")],
  };
}

/** Feedback whose every draft breaks one example, which held before, probably contradicts that example. */
function conflictIn(run: Run): Run["conflict"] {
  const { start, feedbackOn } = run.round;
  const before = feedbackOn === undefined ? undefined : run.iterations[feedbackOn]?.review;
  const ran = reviewedDrafts(run).filter(({ index, review }) => index >= start && review.examples.length > 0);
  const example = before?.examples.findIndex(
    ({ holds }, at) =>
      holds && ran.length > 0 && ran.every(({ review }) => review.examples[at]?.holds === false),
  );
  return example === undefined || example < 0 ? undefined : { example, feedback: run.feedback.at(-1) ?? "" };
}
