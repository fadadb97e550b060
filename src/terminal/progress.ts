import type { Listener } from "../engine/api";
import type { Iteration } from "../engine/run";
import { visible } from "./escapes";

export interface Progress extends Listener {
  /** A line that stays. */
  say(line: string): void;
}

/** Standard error gets a line for each iteration. A terminal also gets one that shows the running step. */
export function createProgress(): Progress {
  const { stderr } = process;
  let reported = 0;
  let step = "";

  function showStep(text: string): void {
    if (text === step) return;
    step = text;
    if (stderr.isTTY) {
      stderr.cursorTo(0);
      stderr.write(visible(text).slice(0, stderr.columns - 1));
      stderr.clearLine(1);
    } else if (text) stderr.write(`${visible(text)}\n`);
  }

  function say(line: string): void {
    showStep("");
    stderr.write(`${visible(line)}\n`);
  }

  return {
    say,
    onActivity(_, { label, text }) {
      const count = text && stderr.isTTY ? ` line ${text.split("\n").length}` : "";
      showStep(`${label}…${count}`);
    },
    onRun({ iterations, status }) {
      const isOver = ({ review }: Iteration): boolean =>
        review !== undefined && (!(review.awaitsOpinion || review.stale) || status !== "running");
      const over = iterations.findLastIndex(isOver) + 1;
      for (const iteration of iterations.slice(reported, over)) say(describe(iteration, ++reported));
    },
  };
}

function describe({ review, elapsedMs }: Iteration, number: number): string {
  if (!review) return `Draft ${number}: not checked`;
  const score = review.score === undefined ? "" : `, score ${review.score}`;
  const head = `Draft ${number}: ${review.verdict} (${(elapsedMs / 1000).toFixed(1)} s${score}). ${review.summary}`;
  return [head, ...review.findings.map(({ line, message }) => `  line ${line}: ${message}`)].join("\n");
}
