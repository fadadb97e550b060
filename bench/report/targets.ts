import type { Result } from "../results";
import type { SystemName } from "../systems/system";
import { type Form, FORMS } from "../tasks/task";
import { type Cell, fixed, percent, points, seconds, section, shareOf, withInterval } from "./markdown";
import { FORM_NAMES, NAMES, type Pair, pair, resultsOf } from "./select";
import { bootstrap, count, mean, median, sum } from "./statistics";

interface Measure {
  name: string;
  of(results: Result[]): number;
  format(value: number): string;
  /** Compared by difference, where the others are compared by ratio. */
  inPoints?: boolean;
}

const WRONG: Measure = {
  name: "Wrong results",
  of: (all) => count(all.map((r) => !r.right)),
  format: String,
};
const RIGHT: Measure = { name: "Right results", of: (all) => count(all.map((r) => r.right)), format: String };
const SHARE: Measure = {
  name: "Share right",
  of: (all) => RIGHT.of(all) / all.length,
  format: percent,
  inPoints: true,
};
const TIME: Measure = {
  name: "Time to the end, mean",
  of: (all) => mean(all.map((r) => r.ms)),
  format: seconds,
};
const FIRST: Measure = {
  name: "First checked draft, median",
  of: (all) => median(all.map((r) => r.firstCheckedMs ?? r.ms)),
  format: seconds,
};
const RATE: Measure = {
  name: "Right per minute",
  of: (all) => (60_000 * SHARE.of(all)) / TIME.of(all),
  format: fixed,
};

type Goal = [words: string, isMet: (value: number) => boolean];
const atMost = (limit: number, more = ""): Goal => [`≤ ${fixed(limit)}×${more}`, (value) => value <= limit];
const atLeast = (limit: number): Goal => [`≥ ${limit}×`, (value) => value >= limit];
const gain = (limit: number): Goal => [`≥ ${points(limit)} points`, (value) => value >= limit - 1e-9];
const HALF = atMost(0.5, "; 0.75× counts");
const ONE_SHOTS: SystemName[] = ["lean", "inline"];
const LONG_FILE_LINES = 1500;

/** Where several rivals are named, the row is about the one that Redraft does worst against. */
const COMPARISONS: [Measure, Form, rivals: SystemName[], Goal?, ours?: SystemName][] = [
  [WRONG, "as-is", ONE_SHOTS, HALF],
  [WRONG, "in-file", ONE_SHOTS, HALF],
  [WRONG, "as-is", ["aider-tests"], ["< 1×", (value) => value < 1]],
  [TIME, "as-is", ["aider-tests"], atMost(0.5)],
  [WRONG, "as-is", ["aider"]],
  [FIRST, "in-file", ["inline"], atMost(1 / 6)],
  [FIRST, "in-file", ["lean"], atMost(1.5)],
  [RATE, "in-file", ["inline", "aider", "aider-tests"], atLeast(3)],
  [RATE, "in-file", ["lean"]],
  [TIME, "as-is", ["textbook"], atMost(0.25)],
  [SHARE, "no-examples", ONE_SHOTS, gain(0)],
  [SHARE, "no-examples", ONE_SHOTS, gain(0.1), "answered"],
  [RIGHT, "in-project", ONE_SHOTS, atLeast(2)],
];

export function targetTables(results: Result[]): string {
  return (
    section(
      "Side by side",
      ["Measure", "Tasks", "Against", "n", "Redraft", "Rival", "Compared", "Target", "Met"],
      COMPARISONS.map((comparison) => comparisonRow(results, ...comparison)),
      "Each row is on the tasks that both systems did. Brackets hold 95% intervals. A target is met or missed on the estimate alone.",
    ) + section("Redraft alone", ["Measure", "Measured", "Target"], ownRows(results))
  );
}

function comparisonRow(
  results: Result[],
  measure: Measure,
  form: Form,
  rivals: SystemName[],
  goal?: Goal,
  system: SystemName = "redraft",
): Cell[] {
  const sides = (pairs: Pair[]): [number, number] => [
    measure.of(pairs.map(({ ours }) => ours)),
    measure.of(pairs.map(({ theirs }) => theirs)),
  ];
  const compare = (pairs: Pair[]): number => {
    const [ours, theirs] = sides(pairs);
    return measure.inPoints ? ours - theirs : ours / theirs;
  };
  const worstFirst = [WRONG, TIME, FIRST].includes(measure) ? -1 : 1;
  const [hardest] = rivals
    .map((rival) => ({
      rival,
      pairs: pair(resultsOf(results, system, form), resultsOf(results, rival, form)),
    }))
    .filter(({ pairs }) => pairs.length > 0)
    .sort((a, b) => worstFirst * (compare(a.pairs) - compare(b.pairs)));
  const title = [measure.name + (system === "answered" ? ", one answer (simulated)" : ""), FORM_NAMES[form]];
  const [target = "–", isMet] = goal ?? [];
  if (!hardest)
    return [...title, rivals.map((rival) => NAMES[rival]).join(", "), 0, "–", "–", "–", target, "not run"];
  const estimate = bootstrap(hardest.pairs, compare);
  return [
    ...title,
    NAMES[hardest.rival],
    hardest.pairs.length,
    ...sides(hardest.pairs).map((value) => measure.format(value)),
    withInterval(estimate, measure.inPoints ? points : (value) => `${fixed(value)}×`),
    target,
    isMet ? (isMet(estimate.value) ? "yes" : "no") : "–",
  ];
}

function ownRows(results: Result[]): Cell[][] {
  const runs = FORMS.flatMap((form) => resultsOf(results, "redraft", form));
  const passed = runs.flatMap(({ run, draftsRight = [] }) =>
    draftsRight.filter((_, index) => {
      const review = run?.iterations[index]?.review;
      return review?.verdict === "passed" && review.sameAs === undefined;
    }),
  );
  const long = resultsOf(results, "redraft", "in-file").filter(
    ({ text }) => text.split("\n").length >= LONG_FILE_LINES,
  );
  const outside = (
    over: Result[],
    per: (result: Result) => number,
    format: (value: number) => string,
  ): string => {
    if (over.length === 0) return "not run";
    const estimate = bootstrap(over, (sample) => sum(sample.map(outsideModelMs)) / sum(sample.map(per)));
    return `${withInterval(estimate, format)}, n = ${over.length}`;
  };
  const answered = results.filter(({ system }) => system === "answered");
  return [
    ["Drafts marked `passed` that pass the hidden tests", shareOf(passed), "90%; 85% counts"],
    [
      "Time outside the model, share of a run",
      outside(
        runs,
        ({ ms }) => ms,
        (value) => `${fixed(100 * value, 1)}%`,
      ),
      "< 5%",
    ],
    [
      `Time outside the model for an iteration, files of ${LONG_FILE_LINES} lines or more`,
      outside(
        long,
        ({ run }) => run?.iterations.length ?? 0,
        (value) => `${fixed(value, 0)} ms`,
      ),
      "< 300 ms",
    ],
    [
      "Runs without examples that had a question to answer",
      shareOf(answered.map((r) => r.answered === true)),
      "–",
    ],
    [
      "In-project runs in which the sandbox called a draft",
      shareOf(resultsOf(results, "redraft", "in-project").map(wasCalled)),
      "60%",
    ],
    ["Runs that ended in a fault", shareOf(runs.map(({ error }) => error !== undefined)), "–"],
  ];
}

function outsideModelMs({ ms, run }: Result): number {
  return ms - sum(run?.iterations.flatMap(({ usage }) => usage.map(({ totalMs }) => totalMs)) ?? []);
}

function wasCalled({ run }: Result): boolean {
  const reviews = run?.iterations.flatMap(({ review }) => review ?? []) ?? [];
  const outcomes = reviews.flatMap(({ examples, probes }) => [
    ...examples.map(({ outcome }) => outcome),
    ...probes,
  ]);
  return outcomes.some(({ status }) => status !== "unjudged");
}
