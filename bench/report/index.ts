import type { Result } from "../results";
import { SYSTEMS } from "../systems/system";
import { FORMS } from "../tasks/task";
import { draftTables } from "./drafts";
import { type Cell, fixed, points, seconds, section, shareOf, withInterval } from "./markdown";
import { FORM_NAMES, NAMES, pair, resultsOf } from "./select";
import { bootstrap, count, mean, median, sum } from "./statistics";
import { targetTables } from "./targets";

/** The baselines, and the variant of Redraft that has this label. */
export function headline(results: Result[], label: string): Result[] {
  return results.filter(
    (result) => result.label === label || !["redraft", "answered"].includes(result.system),
  );
}

export function report(all: Result[], label: string): string {
  const results = headline(all, label);
  return [
    `# ${[...new Set(all.map(({ model }) => model))].join(", ")}\n\n`,
    targetTables(results),
    section(
      "Each system",
      ["Tasks", "System", "Right", "Median time", "Mean time"],
      systemRows(results),
      "On all that each one did, so the rows may be on different tasks.",
    ),
    draftTables(results),
    section(
      "Other variants of Redraft",
      ["Tasks", "Label", "n", "Right", "Headline's", "Points", "Time"],
      variantRows(all, label),
    ),
  ].join("");
}

function systemRows(results: Result[]): Cell[][] {
  return FORMS.flatMap((form) =>
    SYSTEMS.flatMap((system) => {
      const own = resultsOf(results, system, form);
      const times = own.map(({ ms }) => ms);
      const figures = [shareOf(own.map(({ right }) => right)), seconds(median(times)), seconds(mean(times))];
      return own.length > 0 ? [[FORM_NAMES[form], NAMES[system], ...figures]] : [];
    }),
  );
}

function variantRows(all: Result[], main: string): Cell[][] {
  const others = [...new Set(all.map(({ label }) => label))].filter((label) => label !== main);
  return FORMS.flatMap((form) =>
    others.flatMap((label) => {
      const pairs = pair(
        resultsOf(headline(all, label), "redraft", form),
        resultsOf(headline(all, main), "redraft", form),
      );
      if (pairs.length === 0) return [];
      const gain = bootstrap(pairs, (sample) =>
        mean(sample.map(({ ours, theirs }) => +ours.right - +theirs.right)),
      );
      const time = bootstrap(
        pairs,
        (sample) => sum(sample.map(({ ours }) => ours.ms)) / sum(sample.map(({ theirs }) => theirs.ms)),
      );
      const rights = [
        count(pairs.map(({ ours }) => ours.right)),
        count(pairs.map(({ theirs }) => theirs.right)),
      ];
      return [
        [
          FORM_NAMES[form],
          label || "(none)",
          pairs.length,
          ...rights,
          withInterval(gain, points),
          withInterval(time, (value) => `${fixed(value)}×`),
        ],
      ];
    }),
  );
}
