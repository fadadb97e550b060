import { agree, type BehaviourChange, behaviourOf, changesIn, expectationOf, isCrash } from "./behaviour";
import type { Call, Expectation, Outcome } from "./ports/checks";
import type { Draft, Iteration, Review, Run } from "./run";

/** An iteration that has a draft, and its review. */
export interface Reviewed extends Iteration {
  index: number;
  draft: Draft;
  review: Review;
}

export interface Question {
  /** Its index in `Run.probes`. */
  probe: number;
  call: Call;
  /** The most common first. `expected` is what choosing it asserts. */
  options: { outcome: Outcome; expected: Expectation; iterations: number[] }[];
}

export interface SuspectExample {
  example: number;
  /** What the drafts all gave. */
  outcome: Outcome;
}

/** The draft on offer. A later one takes its place only if it passes every check that this one passed. */
export function bestIteration(run: Run): number | undefined {
  return best(run)?.index;
}

export function best(run: Run): Reviewed | undefined {
  return reviewedDrafts(run).reduce<Reviewed | undefined>(
    (current, later) => (!current || replaces(run, later, current) ? later : current),
    undefined,
  );
}

export function reviewedDrafts(run: Run): Reviewed[] {
  return run.iterations.flatMap(({ draft, review, ...rest }, index) =>
    draft && review ? [{ ...rest, draft, review, index }] : [],
  );
}

/** The drafts that have not failed, and that were written with all of the user's feedback in view. */
export function contenders(run: Run): Reviewed[] {
  const since = lastWordOfUser(run);
  return reviewedDrafts(run).filter(({ index, review }) => index >= since && review.verdict !== "failed");
}

/** How many drafts behave like this one, itself included. An improvement is no independent witness. */
export function support(run: Run, { review }: Reviewed): number {
  return contenders(run).filter((other) => other.origin !== "improvement" && agree(other.review, review))
    .length;
}

/** The input that best tells the drafts apart, for the user to settle. */
export function openQuestion(run: Run): Question | undefined {
  const drafts = contenders(run);
  const questions = (run.probes ?? []).map((call, probe): Question => {
    const options: Question["options"] = [];
    for (const { index, review } of drafts) {
      const outcome = review.probes[probe];
      const expected = outcome && expectationOf(outcome);
      if (!outcome || !expected) continue;
      // Drafts that differ only in a side effect would give two answers that read alike.
      const same = options.find(
        (one) => behaviourOf(one.outcome) === behaviourOf(outcome) || one.expected.text === expected.text,
      );
      if (same) same.iterations.push(index);
      else options.push({ outcome, expected, iterations: [index] });
    }
    return {
      probe,
      call,
      options: options.sort((a, b) => b.iterations.length - a.iterations.length),
    };
  });
  return questions
    .filter(({ options }) => options.length > 1)
    .sort((a, b) => b.options.length - a.options.length)[0];
}

/** Examples that no draft meets, while different drafts that meet the others all give the same answer. */
export function suspectExamples(run: Run): SuspectExample[] {
  const drafts = reviewedDrafts(run).filter(({ review }) => review.examples.length > 0);
  return run.examples.flatMap((_, example) => {
    const trials = drafts.map(({ review }) => review.examples[example]);
    const outcome = trials[0]?.outcome;
    const isUnanimous = trials.every(
      (one) => one?.holds === false && behaviourOf(one.outcome) === behaviourOf(outcome),
    );
    const distinct = new Set(drafts.map(({ draft }) => draft.fingerprint)).size;
    return outcome?.status === "returned" && isUnanimous && distinct > 1 ? [{ example, outcome }] : [];
  });
}

export function behaviourChanges(run: Run, iteration: number): BehaviourChange[] {
  const review = run.iterations[iteration]?.review;
  return review ? changesIn(run, review) : [];
}

function crashes({ review }: Reviewed): number {
  return review.probes.filter(isCrash).length;
}

/** The user asked for a change, and the model handed the code back as it was. */
export function ignoresRequest(run: Run, { index, origin, draft }: Reviewed): boolean {
  return origin !== "edited" && index >= lastWordOfUser(run) && draft.fingerprint === run.unchanged;
}

function replaces(run: Run, later: Reviewed, current: Reviewed): boolean {
  const [had, has] = [checksPassed(current.review), checksPassed(later.review)];
  if (!had.every((check) => has.includes(check))) return false;
  if (has.length > had.length) return true;
  if (lastWordOfUser(run, later.index) > current.index) return true;
  if (later.review.verdict === "failed" || later.draft.fingerprint === current.draft.fingerprint)
    return false;

  if (ignoresRequest(run, current) || ignoresRequest(run, later)) return ignoresRequest(run, current);

  const [ours, theirs] = [support(run, current), support(run, later)];
  if (crashes(later) !== crashes(current) && Math.max(ours, theirs) < 2)
    return crashes(later) < crashes(current);
  const changesBehaviour = ours > 0 && !agree(later.review, current.review);
  if (later.origin === "improvement" && later.parent === current.index && !changesBehaviour) {
    // A reviewer that gives every draft the same score would otherwise spend the cap on rewording.
    return (later.review.score ?? Infinity) > (current.review.score ?? -1);
  }
  return (
    theirs > ours || (crashes(later) < crashes(current) && agreeWhereBothWork(later.review, current.review))
  );
}

function agreeWhereBothWork(fixed: Review, crashing: Review): boolean {
  return crashing.probes.every(
    (outcome, probe) => isCrash(outcome) || behaviourOf(outcome) === behaviourOf(fixed.probes[probe]),
  );
}

function checksPassed({ failure, verdict, examples, environment }: Review): string[] {
  return [
    ...(failure === "syntax" ? [] : ["syntax"]),
    ...(failure === "syntax" || failure === "unknown-name" || failure === "type" ? [] : ["names and types"]),
    ...examples.flatMap(({ holds }, index) => (holds ? [`example ${index}`] : [])),
    ...(environment?.verdict === "passed" ? ["environment"] : []),
    ...(verdict === "failed" ? [] : ["nothing failed"]),
  ];
}

/** The latest iteration, up to `until`, that came from the user's feedback or the user's own edit. */
function lastWordOfUser(run: Run, until = Infinity): number {
  return run.iterations.findLastIndex(
    ({ origin }, index) => index <= until && (origin === "feedback" || origin === "edited"),
  );
}
