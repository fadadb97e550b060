import { counted } from "../plural";
import { behaviourOf } from "./behaviour";
import { best, contenders, ignoresRequest, type Reviewed, reviewedDrafts, support } from "./offer";
import type { Finding, Iteration, Run, Step, StopReason } from "./run";

export interface Route {
  next: Step;
  stopReason?: StopReason;
  /** For the user. */
  because: string;
}

const MOST_UNCHANGED = 3;

/** Where the loop goes after a review. A pure function of the run. */
export function route(run: Run): Route {
  const drafts = run.iterations.slice(run.round.start);
  if (drafts.at(-1)?.origin === "edited") return stop("nothing-to-ask", "Your edit was checked.");
  const offered = best(run);
  const isCurrent = offered && contenders(run).some(({ index }) => index === offered.index);
  const wanted = isCurrent ? afterSuccess(run, offered) : afterFailure(run, offered);
  const { maxIterations } = run.settings;
  return wanted.stopReason || drafts.length < maxIterations
    ? wanted
    : stop("cap", `The cap of ${counted(maxIterations, "draft")} was reached.`);
}

/** The findings that are worth another draft. The rest are only shown. */
export function pressingFindings({ review }: Reviewed, scoreThreshold: number): Finding[] {
  const isLow = review.score !== undefined && review.score < scoreThreshold;
  return review.findings.filter(({ by, dismissed }) => !dismissed && (by === "check" || isLow));
}

function afterSuccess(run: Run, offered: Reviewed): Route {
  const { review, index } = offered;
  const { scoreThreshold } = run.settings;
  const round = run.iterations.slice(run.round.start);
  if (ignoresRequest(run, offered) && round.length > 0) {
    return round.filter(({ draft }) => draft?.fingerprint === run.unchanged).length < MOST_UNCHANGED
      ? { next: { node: "generate" }, because: "No draft makes the change yet, so another is drawn." }
      : stop("no-progress", "The model keeps handing the code back unchanged.");
  }
  if (review.verdict === "passed") return stop("good", "The examples hold.");

  // An improvement is slow and seldom helps, so only one that was taken earns another.
  const improvement = round.findLast(({ origin }) => origin === "improvement");
  const isStalled =
    improvement && (improvement !== run.iterations[index] || repeatsEarlier(run, improvement));
  const pressing = pressingFindings(offered, scoreThreshold);
  if (pressing.length > 0 && !isStalled)
    return revise(run, offered, pressing, "The review has findings to address.");

  const isComparable = review.probes.some(behaviourOf);
  if (isComparable && support(run, offered) < 2 && run.target.kind !== "function") {
    return {
      next: { node: "generate" },
      because: "With no example to check, another draft is drawn for comparison.",
    };
  }
  if (pressing.length > 0) return stop("no-progress", "Improving it gave nothing better.");
  if (review.score !== undefined && review.score >= scoreThreshold) {
    return stop("good", `Nothing failed, and the reviewer gives it ${review.score}.`);
  }
  return stop("nothing-to-ask", "Nothing failed, and the reviewer has nothing left to ask.");
}

function afterFailure(run: Run, offered: Reviewed | undefined): Route {
  const round = run.iterations.slice(run.round.start);
  const last = round.at(-1);
  if (!last && offered) return revise(run, offered, [], "No draft meets the examples as they now are.");

  const before = round.at(-2);
  if (before && before.parent !== undefined && repeatsEarlier(run, before) && repeatsEarlier(run, last)) {
    return stop("no-progress", "The model keeps giving the same draft.");
  }
  const latest = reviewedDrafts(run).find(({ index }) => index === run.iterations.length - 1);
  const isMechanical = latest && /^(syntax|unknown-name|type|crash)$/.test(latest.review.failure ?? "");
  if (isMechanical && latest.origin !== "repair" && !repeatsEarlier(run, last)) {
    return revise(run, latest, latest.review.findings, "The error goes back to the model for repair.");
  }
  const isLastChance = round.length >= 2 && round.length === run.settings.maxIterations - 1;
  if (isLastChance && offered?.review.failure && offered.review.examples.length > 0) {
    return revise(run, offered, [], "The closest draft gets a last repair.");
  }
  return { next: { node: "generate" }, because: "A fresh draft is more likely to be right than a repair." };
}

function revise(run: Run, { index }: Reviewed, findings: Finding[], because: string): Route {
  const isNew = (symbol: string | undefined): boolean =>
    !!symbol && !run.lookups.some((step) => step.symbol === symbol);
  return {
    next: { node: findings.some(({ symbol }) => isNew(symbol)) ? "plan" : "improve", iteration: index },
    because,
  };
}

/** The same draft again, or A, B, A. */
function repeatsEarlier(run: Run, iteration: Iteration | undefined): boolean {
  const first = run.iterations.find(({ draft }) => draft?.fingerprint === iteration?.draft?.fingerprint);
  return iteration?.draft !== undefined && first !== iteration;
}

function stop(stopReason: StopReason, because: string): Route {
  return { next: { node: "decide" }, stopReason, because };
}
