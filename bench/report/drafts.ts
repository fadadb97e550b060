import { bestIteration } from "../../src/engine/offer";
import type { Iteration, Run } from "../../src/engine/run";
import type { Result } from "../results";
import { FORMS } from "../tasks/task";
import { type Cell, fixed, seconds, section, shareOf } from "./markdown";
import { FORM_NAMES, resultsOf } from "./select";
import { count, mean, sum } from "./statistics";

type Scored = Pick<Result, "ms" | "run" | "draftsRight">;

/** One draft, and what it did to its run. */
interface Step {
  iteration: Iteration;
  right: boolean;
  /** Whether the draft on offer was right, before this one and after it. */
  before: boolean;
  after: boolean;
  /** Whether the draft that it revises was right. */
  parentRight?: boolean;
}

const SCORE_BANDS: [low: number, high: number][] = [
  [0, 59],
  [60, 79],
  [80, 89],
  [90, 100],
];

/** Ablations that need no more model time, because every draft of every run has been judged. */
export function draftTables(results: Result[]): string {
  const byForm = FORMS.map((form) => ({
    name: FORM_NAMES[form],
    runs: resultsOf(results, "redraft", form),
  })).filter(({ runs }) => runs.length > 0);
  const rows = (of: (runs: Result[]) => Cell[][]): Cell[][] =>
    byForm.flatMap(({ name, runs }) => of(runs).map((row) => [name, ...row]));
  return [
    section(
      "By cap",
      ["Tasks", "Drafts", "Right", "Mean time"],
      rows(capRows),
      "Each run, cut after that many drafts.",
    ),
    section(
      "By origin of draft",
      [
        "Tasks",
        "Origin",
        "n",
        "Right",
        "Fixed its parent",
        "Broke its parent",
        "Fixed the offer",
        "Broke the offer",
        "Mean time",
        "Of which reviewing",
        "Tokens written",
      ],
      rows((runs) => originRows(runs.flatMap(stepsOf))),
      "Reviewing is every request of an iteration after its first: the model's review, inputs and look-ups.",
    ),
    section(
      "By verdict and the model's score",
      ["Tasks", "Drafts", "Right"],
      rows((runs) => opinionRows(runs.flatMap(stepsOf))),
    ),
  ].join("");
}

/** What the run would have offered, and when, had it been cut after `cap` drafts. */
export function atCap({ ms, run, draftsRight = [] }: Scored, cap: number): { right: boolean; ms: number } {
  if (!run) return { right: false, ms };
  const cut: Run = { ...run, iterations: run.iterations.slice(0, cap) };
  return {
    right: draftsRight[bestIteration(cut) ?? -1] ?? false,
    ms: ms - sum(run.iterations.slice(cap).map(({ elapsedMs }) => elapsedMs)),
  };
}

export function capsOf(runs: Scored[]): number[] {
  const longest = Math.max(0, ...runs.map(({ run }) => run?.iterations.length ?? 0));
  return Array.from({ length: longest }, (_, index) => index + 1);
}

function capRows(runs: Result[]): Cell[][] {
  const rows = capsOf(runs).map((cap) => {
    const cut = runs.map((run) => atCap(run, cap));
    const name = cap === 1 ? "The first alone" : `Up to ${cap}`;
    return [name, shareOf(cut.map(({ right }) => right)), seconds(mean(cut.map(({ ms }) => ms)))];
  });
  return [
    ...rows,
    ["Oracle: any of them", shareOf(runs.map(({ draftsRight }) => !!draftsRight?.includes(true))), "–"],
  ];
}

function stepsOf(result: Result): Step[] {
  return (result.run?.iterations ?? []).map((iteration, index) => ({
    iteration,
    right: result.draftsRight?.[index] ?? false,
    before: atCap(result, index).right,
    after: atCap(result, index + 1).right,
    parentRight: result.draftsRight?.[iteration.parent ?? -1],
  }));
}

function originRows(all: Step[]): Cell[][] {
  return [...new Set(all.map(({ iteration }) => iteration.origin))].map((origin) => {
    const steps = all.filter(({ iteration }) => iteration.origin === origin);
    const number = (test: (step: Step) => boolean): number => count(steps.map(test));
    const average = (of: (iteration: Iteration) => number): number =>
      mean(steps.map(({ iteration }) => of(iteration)));
    return [
      origin,
      steps.length,
      number(({ right }) => right),
      number(({ right, parentRight }) => right && parentRight === false),
      number(({ right, parentRight }) => !right && parentRight === true),
      number(({ before, after }) => after && !before),
      number(({ before, after }) => before && !after),
      seconds(average(({ elapsedMs }) => elapsedMs)),
      seconds(average(({ usage }) => sum(usage.slice(1).map(({ totalMs }) => totalMs)))),
      fixed(
        average(({ usage }) => sum(usage.map(({ outputTokens }) => outputTokens))),
        0,
      ),
    ];
  });
}

function opinionRows(steps: Step[]): Cell[][] {
  const groupOf = ({ iteration: { review } }: Step): string => {
    const band = SCORE_BANDS.find(
      ([low, high]) => review?.score !== undefined && low <= review.score && review.score <= high,
    );
    return [review?.verdict ?? "unchecked", review?.failure, band && `scored ${band.join(" to ")}`]
      .filter(Boolean)
      .join(", ");
  };
  return [...new Set(steps.map(groupOf))]
    .sort()
    .map((group) => [
      group,
      shareOf(steps.filter((step) => groupOf(step) === group).map(({ right }) => right)),
    ]);
}
