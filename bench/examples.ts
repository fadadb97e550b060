import { z } from "zod";
import { runScript } from "../scripts/script";
import { createChecks } from "../src/checks";
import { behaviourOf } from "../src/engine/behaviour";
import type { Call, Candidate, Checks, Example, Trial } from "../src/engine/ports/checks";
import { sliceLines } from "../src/lines";
import { createProjectFiles } from "../src/project/files";
import { placeReply } from "./systems/extract";
import { taskOf } from "./tasks/forms";
import { withoutExamples } from "./tasks/no-examples";
import { type Exercise, exerciseOf, exerciseRow, readJsonLines } from "./tasks/sets";
import { candidateOf, type Job, outlineIn } from "./tasks/task";

/** A stub, with whole files that are known to solve it and to get it wrong. */
interface Case {
  exercise: Exercise;
  job: Job;
  hasExamples: boolean;
  right: string[];
  wrong: string[];
}

/** How many tasks or solutions fall under each heading. */
type Tally = Map<string, number>;

const row = exerciseRow.extend({
  example_test: z.string().optional(),
  reply: z.string().optional(),
  tests_passed: z.boolean().nullish(),
  compiler_output: z.string().nullish(),
});
const { signal } = new AbortController();

/** Measures the example reader and the checks, with no model: `npx tsx bench/examples.ts FILE...`. */
runScript(async () => {
  const files = process.argv.slice(2);
  if (files.length === 0)
    throw new Error("Name task files: HumanEvalPack, HumanEval+, MultiPL-E or judged replies.");
  const checks = createChecks(createProjectFiles());
  try {
    for (const file of files) {
      console.log(`\n${file}`);
      const tally: Tally = new Map();
      for (const one of await casesIn(file)) {
        for (const name of await measure(one, checks)) tally.set(name, (tally.get(name) ?? 0) + 1);
      }
      report(tally);
    }
  } finally {
    await checks.dispose();
  }
});

async function casesIn(file: string): Promise<Case[]> {
  const cases = new Map<string, Case>();
  for (const line of readJsonLines(file).map((value) => row.parse(value))) {
    const exercise = exerciseOf(file, line);
    const { above, head, solution, buggy } = exercise;
    const whole = (body: string | undefined): string[] =>
      body ? [`${above}${head}${body.trimEnd()}\n`] : [];
    // Neither sign of examples comes from the reader that is being measured.
    const hasExamples = line.example_test?.includes("assert") ?? withoutExamples(head) !== head;
    const fresh = {
      exercise,
      job: taskOf(exercise).job,
      hasExamples,
      right: whole(solution),
      wrong: whole(buggy),
    };
    const one = cases.get(exercise.id) ?? fresh;
    cases.set(exercise.id, one);
    if (line.reply === undefined) continue;
    const isRight = line.tests_passed && !line.compiler_output;
    (isRight ? one.right : one.wrong).push(await placeReply(one.job, line.reply));
  }
  return [...cases.values()];
}

async function measure(
  { exercise, job, hasExamples, right, wrong }: Case,
  checks: Checks,
): Promise<string[]> {
  const { source, callee } = job;
  const inFile = (text: string): Candidate => candidateOf(job, text);
  const { examples } = await checks.readExamples(source, await docOf(exercise, job), callee, "comment");
  const counts = hasExamples ? ["has examples", ...(examples.length > 0 ? ["read"] : [])] : [];
  if (hasExamples && examples.length === 0) console.log(`  ${exercise.id}: no example read`);

  for (const candidate of right.map(inFile)) {
    const trials = await trialsOf(candidate, examples, checks);
    const failure = (await problemIn(candidate, checks)) ?? failedExample(trials, examples);
    const passed = !failure && trials.some(({ holds }) => holds);
    if (failure) console.log(`  ${exercise.id}: right solution failed: ${failure}`);
    else if (!passed && examples.length > 0)
      console.log(`  ${exercise.id}: not judged: ${trials[0]?.outcome.shown}`);
    counts.push("right", failure ? "right failed" : passed ? "right passed" : "right untested");
  }
  const [reference] = right.map(inFile);
  const calls = reference ? await checks.inventCalls(reference) : [];
  const behaviour = async (candidate: Candidate): Promise<(string | undefined)[]> =>
    (await trialsOf(candidate, calls, checks)).map(({ outcome }) => behaviourOf(outcome));
  const expected = reference && calls.length > 0 && wrong.length > 0 ? await behaviour(reference) : [];
  for (const candidate of wrong.map(inFile)) {
    const actual = expected.length > 0 ? await behaviour(candidate) : [];
    const caught = Object.entries({
      "by examples": failedExample(await trialsOf(candidate, examples, checks), examples),
      "by comparison": actual.some((key, index) => key && expected[index] && key !== expected[index]),
      "by inspection": await problemIn(candidate, checks),
    }).flatMap(([name, isCaught]) => (isCaught ? [name] : []));
    counts.push(
      "wrong",
      ...caught,
      ...(caught.length > 0 ? ["by any"] : []),
      ...(expected.length > 0 ? ["comparable"] : []),
    );
  }
  return counts;
}

async function docOf({ language, name }: Exercise, { source, selection }: Job): Promise<string> {
  const declaration = (await outlineIn(language, source.text)).declarations.findLast(
    (one) => one.name === name,
  );
  const { docstring, lines = selection } = declaration ?? {};
  if (docstring) return source.text.slice(docstring.from, docstring.to);
  return sliceLines(
    source.text,
    language === "python" ? lines : { start: selection.start, end: lines.start },
  );
}

async function problemIn(candidate: Candidate, checks: Checks): Promise<string | undefined> {
  return (await checks.inspect(candidate, signal)).problems[0]?.message;
}

async function trialsOf(candidate: Candidate, calls: Call[], checks: Checks): Promise<Trial[]> {
  if (calls.length === 0) return [];
  const execution = await checks.execute(candidate, calls, signal);
  return execution.ran ? execution.trials : [{ outcome: { status: "unjudged", shown: execution.reason } }];
}

function failedExample(trials: Trial[], examples: Example[]): string | undefined {
  const index = trials.findIndex(({ holds }) => holds === false);
  const example = examples[index];
  return (
    example && `${example.expression} gave ${trials[index]?.outcome.shown}, not ${example.expected.text}`
  );
}

function report(tally: Tally): void {
  const rows = [
    ["Prompts with examples, any read", "read", "has examples"],
    ["Right solutions passed", "right passed", "right"],
    ["Right solutions failed", "right failed", "right"],
    ["Wrong solutions caught by examples", "by examples", "wrong"],
    ["… by comparison, where calls could be invented", "by comparison", "comparable"],
    ["… by syntax, names and types", "by inspection", "wrong"],
    ["… by any of these", "by any", "wrong"],
  ] as const;
  for (const [label, part, whole] of rows) {
    const [count, total] = [tally.get(part) ?? 0, tally.get(whole) ?? 0];
    if (total > 0) console.log(`${label}: ${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`);
  }
}
