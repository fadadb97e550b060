import type { Call, Checks } from "../src/engine/ports/checks";
import type { Server } from "../src/engine/ports/model";
import type { Run } from "../src/engine/run";
import { sliceLines } from "../src/lines";
import { createModel } from "../src/model";
import { type Cell, section, shareOf } from "./report/markdown";
import { median } from "./report/statistics";
import { scriptedEngine } from "./scripted";
import { ATTEMPT_MS } from "./systems/system";
import { candidateOf, type Task } from "./tasks/task";

interface Reach {
  loads: boolean;
  /** Some call was judged, without a model to propose set-up and inputs. */
  called: boolean;
  note: string;
}

/**
 * Gives Redraft each task's original body as its draft, to see how much real code its checks can take. With a
 * model's name it also has the server count the tokens of the first prompts, which costs one reading of each.
 */
export async function reach(tasks: Task[], server: Server, model?: string): Promise<string> {
  const engine = scriptedEngine();
  const rows: (Reach & { id: string; failed: boolean; tokens?: number })[] = [];
  try {
    for (const task of tasks) {
      console.error(`[${rows.length + 1}/${tasks.length}] ${task.id}`);
      await task.stage?.();
      const { text, lines } = candidateOf(task.job, task.reference ?? "");
      const reply = `\`\`\`${task.job.source.language}\n${sliceLines(text, lines)}\n\`\`\``;
      const { run, requests } = await engine.run(task, [reply]);
      const [first] = requests;
      const counted =
        model && first
          ? await createModel(server).complete(
              { ...first, model, maxTokens: 1 },
              AbortSignal.timeout(ATTEMPT_MS),
            )
          : undefined;
      const review = run.iterations[0]?.review;
      const failed = review?.verdict === "failed" || run.fault !== undefined;
      const found = await reachOf(engine.checks, task, run);
      const note = failed
        ? (run.fault?.message ?? review?.findings[0]?.message ?? review?.summary ?? "")
        : found.note;
      rows.push({ ...found, id: task.id, failed, note, tokens: counted?.usage.promptTokens });
    }
  } finally {
    await engine.dispose();
  }
  const tokens = rows.flatMap((row) => row.tokens ?? []);
  const figures: Cell[][] = [
    ["The sandbox loads the function and what it needs", shareOf(rows.map(({ loads }) => loads))],
    ["It is also called, with no help from a model", shareOf(rows.map(({ called }) => called))],
    ["The original body is marked `failed`", shareOf(rows.map(({ failed }) => failed))],
    ["Tokens in the first prompt, median", tokens.length > 0 ? median(tokens) : "not counted"],
  ];
  const troubles = rows
    .filter(({ note }) => note)
    .map(({ id, failed, note }) => [id, failed ? "failed" : "not run", note.replace(/[\s|]+/g, " ")]);
  return (
    section("Reach", ["Measure", "Measured"], figures) +
    section("Why not", ["Task", "Outcome", "Reason"], troubles)
  );
}

async function reachOf(checks: Checks, { job, reference = "" }: Task, run: Run): Promise<Reach> {
  const candidate = candidateOf(job, reference);
  const { owner, name } = job.callee;
  const calls = [...run.examples, ...(await checks.inventCalls(candidate))];
  const mention: Call = { expression: `${job.source.language === "python" ? "not " : "!"}${owner ?? name}` };
  const execution = await checks.execute(candidate, [mention, ...calls], AbortSignal.timeout(ATTEMPT_MS));
  if (!execution.ran) return { loads: false, called: false, note: execution.reason };
  const [loaded, ...outcomes] = execution.trials.map(({ outcome }) => outcome);
  const loads = loaded?.status === "returned";
  const called = outcomes.some(({ status }) => status !== "unjudged");
  return { loads, called, note: (loads ? (called ? "" : outcomes[0]?.shown) : loaded?.shown) ?? "" };
}
