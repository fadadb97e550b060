import type { Result } from "../results";
import { SYSTEMS, type SystemName } from "../systems/system";
import { type Form, FORMS } from "../tasks/task";
import { atCap, capsOf } from "./drafts";
import { percent } from "./markdown";
import { FORM_NAMES, NAMES, resultsOf } from "./select";
import { mean, share } from "./statistics";

/** Mid tones on no background, which keep their contrast on both a white and a near-black page. */
const INK = "#747c86";
const ACCENT = "#2f7ae5";
const RIVAL = "#c2621d";
const PANEL = { width: 520, height: 320, left: 56, right: 310, top: 40, bottom: 272 };
const LABEL_HEIGHT = 16;

/** Share right against mean seconds, with one panel for each form. */
export function plot(results: Result[]): string {
  const forms = FORMS.filter((form) => results.some((result) => result.form === form));
  const width = PANEL.width * Math.min(forms.length, 2);
  const height = PANEL.height * Math.ceil(forms.length / 2);
  const panels = forms.map((form, index) => {
    const [x, y] = [PANEL.width * (index % 2), PANEL.height * Math.floor(index / 2)];
    return `<g transform="translate(${x} ${y})">\n${panel(results, form).join("\n")}\n</g>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="${INK}">`,
    "<title>Share of tasks right against mean seconds a task, with 95% intervals</title>",
    ...panels,
    "</svg>\n",
  ].join("\n");
}

function panel(results: Result[], form: Form): string[] {
  const { left, right, top, bottom } = PANEL;
  const marks = SYSTEMS.map((system) => ({ system, own: resultsOf(results, system, form) }))
    .filter(({ own }) => own.length > 0)
    .map(({ system, own }) => ({ system, n: own.length, ...positionOf(own) }))
    .sort((a, b) => b.value - a.value || a.seconds - b.seconds);
  const across = ticks(Math.max(...marks.map(({ seconds }) => seconds)));
  const up = ticks(Math.max(...marks.map(({ high }) => high)));
  const x = (seconds: number): number => Math.round(left + ((right - left) * seconds) / (across.at(-1) ?? 1));
  const y = (value: number): number => Math.round(bottom - ((bottom - top) * value) / (up.at(-1) ?? 1));
  const runs = resultsOf(results, "redraft", form);
  const caps = capsOf(runs).map((cap) => positionOf(runs.map((run) => atCap(run, cap))));
  let labelY = -Infinity;
  return [
    text(left, 22, FORM_NAMES[form], 'font-size="14" font-weight="600"'),
    text((left + right) / 2, bottom + 36, "Seconds a task, mean", 'text-anchor="middle"'),
    text(-(top + bottom) / 2, 11, "Right", 'text-anchor="middle" transform="rotate(-90)"'),
    ...across.map((tick) => text(x(tick), bottom + 18, String(tick), 'text-anchor="middle"')),
    ...up.flatMap((tick) => [
      line(`M${left} ${y(tick)}H${right}`, INK, 'opacity="0.25"'),
      text(left - 5, y(tick) + 4, percent(tick), 'text-anchor="end"'),
    ]),
    ...caps.slice(0, -1).flatMap((cap, index) => {
      const next = caps[index + 1] ?? cap;
      return [
        line(`M${x(cap.seconds)} ${y(cap.value)}L${x(next.seconds)} ${y(next.value)}`, ACCENT),
        `<circle cx="${x(cap.seconds)}" cy="${y(cap.value)}" r="2.5" fill="${ACCENT}"><title>Redraft, cap ${index + 1}</title></circle>`,
      ];
    }),
    ...marks.flatMap(({ system, n, seconds, value, low, high }, index) => {
      const lowest = bottom + LABEL_HEIGHT * (index + 1 - marks.length);
      labelY = Math.min(Math.max(y(value), labelY + LABEL_HEIGHT), lowest);
      const colour = colourOf(system);
      return [
        line(`M${x(seconds)} ${y(low)}V${y(high)}`, colour, 'opacity="0.5"'),
        line(`M${x(seconds)} ${y(value)}L${right + 8} ${labelY}`, colour, 'stroke-dasharray="1 3"'),
        `<circle cx="${x(seconds)}" cy="${y(value)}" r="5" fill="${colour}"/>`,
        text(
          right + 12,
          labelY + 4,
          `${NAMES[system].replace("Redraft, one", "One")}, n = ${n}`,
          `fill="${colour}"`,
        ),
      ];
    }),
  ];
}

function positionOf(own: Pick<Result, "ms" | "right">[]): { seconds: number } & ReturnType<typeof share> {
  return { seconds: mean(own.map(({ ms }) => ms)) / 1000, ...share(own.map(({ right }) => right)) };
}

/** Round steps from 0 to the first that is not below `most`. */
function ticks(most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(most / 5));
  const step = unit * ([1, 2, 5].find((factor) => 5 * factor * unit >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step - 1e-9) + 1 }, (_, index) =>
    Number((index * step).toPrecision(3)),
  );
}

function colourOf(system: SystemName): string {
  return system === "redraft" || system === "answered" ? ACCENT : RIVAL;
}

function text(x: number, y: number, words: string, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

function line(path: string, colour: string, attributes = ""): string {
  return `<path d="${path}" stroke="${colour}" ${attributes}/>`;
}
