import { rmSync } from "node:fs";
import { z } from "zod";
import { bestIteration } from "../src/engine/offer";
import { resultsPath } from "./folders";
import { type Cell, section, shareOf } from "./report/markdown";
import { appendResult, type Result } from "./results";
import { judged } from "./run";
import { scriptedEngine } from "./scripted";
import { placeReply } from "./systems/extract";
import { outcomeOf } from "./systems/redraft";
import { taskOf } from "./tasks/forms";
import { exerciseOf, exerciseRow, readJsonLines } from "./tasks/sets";

const sampleRow = exerciseRow.extend({ seed: z.number(), reply: z.string() });

interface Replayed extends Result {
  /** Whether each sample is right, as the baselines' extractor reads it. Only the first, if Redraft is right. */
  samplesRight: boolean[];
}

/** Feeds recorded samples through the real graph, in the order of their seeds, and says what it offers. */
export async function replay(file: string): Promise<string> {
  const rows = readJsonLines(file).map((row) => sampleRow.parse(row));
  const firsts = [...new Map(rows.map((row) => [row.task_id, row])).values()];
  const output = resultsPath("replay.jsonl");
  rmSync(output, { force: true });
  const engine = scriptedEngine();
  const results: Replayed[] = [];
  try {
    for (const first of firsts) {
      const task = taskOf(exerciseOf(file, first));
      const samples = rows.filter((row) => row.task_id === first.task_id).sort((a, b) => a.seed - b.seed);
      const replies = samples.map(({ reply }) => reply);
      const { run } = await engine.run(task, replies);
      const attempt = await judged(task, { ms: 0, ...outcomeOf(run) });
      const samplesRight: boolean[] = [];
      for (const reply of attempt.right ? replies.slice(0, 1) : replies) {
        samplesRight.push(await task.judge(await placeReply(task.job, reply)));
      }
      const { id, number, form } = task;
      const result: Replayed = {
        task: id,
        number,
        form,
        system: "redraft",
        label: "",
        model: "replay",
        ...attempt,
        samplesRight,
      };
      appendResult(output, result);
      results.push(result);
      if (results.length % 20 === 0) console.error(`${results.length} of ${firsts.length}`);
    }
  } finally {
    await engine.dispose();
  }
  return summary(results);
}

function summary(results: Replayed[]): string {
  const passed = results.filter(
    ({ run }) => run?.iterations[bestIteration(run) ?? -1]?.review?.verdict === "passed",
  );
  const hasRightSample = ({ samplesRight, draftsRight = [] }: Replayed): boolean =>
    [...samplesRight, ...draftsRight].includes(true);
  return (
    section(
      "Replay",
      ["Measure", "Right"],
      [
        ["First sample", shareOf(results.map(({ samplesRight }) => !!samplesRight[0]))],
        ["Redraft", shareOf(results.map(({ right }) => right))],
        ["Oracle: any sample", shareOf(results.map(hasRightSample))],
        ["Results marked `passed`", shareOf(passed.map(({ right }) => right))],
      ],
    ) +
    section(
      "Wrong, although a sample was right",
      ["Task", "Right samples", "Redraft's drafts"],
      results.filter((result) => !result.right && hasRightSample(result)).map(lossRow),
    )
  );
}

function lossRow({ task, samplesRight, run, draftsRight = [], error }: Replayed): Cell[] {
  const drafts = (run?.iterations ?? []).map(
    ({ review }, index) => `${review?.failure ?? review?.verdict} ${draftsRight[index] ? "✓" : "✗"}`,
  );
  return [
    task,
    samplesRight.flatMap((right, index) => (right ? [index + 1] : [])).join(),
    error ?? drafts.join(", "),
  ];
}
