import { Command, InvalidArgumentError, Option } from "commander";
import { runScript } from "../scripts/script";
import { checkJudge } from "./judge/self-check";
import { reach } from "./reach";
import { replay } from "./replay";
import { headline, report } from "./report";
import { savePicture } from "./report/picture";
import { plot } from "./report/plot";
import { readResults, resultsFile } from "./results";
import { runBenchmark } from "./run";
import { SYSTEMS, type SystemName } from "./systems/system";
import { type Selection, selectTasks } from "./tasks";
import { projectTasks } from "./tasks/projects";
import { FORMS, inSplit, type Split, SPLITS } from "./tasks/task";

interface RunOptions extends Omit<Selection, "files"> {
  host: string;
  model: string;
  systems: SystemName[];
  label: string;
  minutes: number;
  maxIterations: number;
  scoreThreshold: number;
  aider?: string;
  results?: string;
}

const host = new Option("--host <URL>", "the Ollama server").default("", "OLLAMA_HOST, else this machine");
const split = new Option("--split <NAME>", "by task number: tune on even, report on odd")
  .choices(SPLITS)
  .default("all");
const seed = new Option("--seed <N>", "decides the order, the files and the samples")
  .argParser(quantity)
  .default(1);
const label = new Option("--label <NAME>", "a variant of Redraft; baselines are shared by all").default("");
const program = new Command("npm run bench --");

program
  .command("run", { isDefault: true })
  .description("Runs systems on tasks and judges them with hidden tests. What is already done is skipped.")
  .argument("[FILES...]", "HumanEval+, MultiPL-E or HumanEvalPack tasks, as JSON Lines, gzipped or not")
  .requiredOption("--model <NAME>")
  .addOption(host)
  .option("--systems <LIST>", SYSTEMS.join(), listOf(SYSTEMS), ["redraft", "lean", "inline"])
  .option("--forms <LIST>", FORMS.join(), listOf(FORMS), ["as-is"])
  .addOption(split)
  .option("--count <N>", "tasks from each file; a larger count extends a smaller", quantity, 40)
  .addOption(seed)
  .addOption(label)
  .option("--minutes <N>", "start nothing after this long", quantity, Infinity)
  .option("--max-iterations <N>", "Redraft's cap", quantity, 5)
  .option("--score-threshold <N>", "Redraft's threshold", quantity, 80)
  .option("--solved <FILES...>", "more tasks, whose solutions fill the ordinary files", [])
  .option("--aider <FOLDER>", "a virtual environment with aider-chat installed")
  .option("--results <FILE>", "default: bench/results/MODEL-seedN.jsonl")
  .action(async (files: string[], options: RunOptions) => {
    const {
      host,
      model,
      maxIterations,
      scoreThreshold,
      seed,
      results: file = resultsFile(model, seed),
    } = options;
    await runBenchmark({
      ...options,
      file,
      tasks: await selectTasks({ ...options, files }),
      server: { host, protocol: "ollama" },
      settings: { model, reviewerModel: "", maxIterations, scoreThreshold, seed },
    });
    console.error(`For the tables: npm run -s bench -- report ${file}`);
  });

program
  .command("report")
  .description("Prints the tables for a file of results, as Markdown.")
  .argument("<FILE>")
  .addOption(split)
  .addOption(label)
  .option("--tasks <PATTERN>", "only tasks whose id matches, such as a file's name", "")
  .option("--plot <PNG>", "also write the plot")
  .action(async (file: string, options: { split: Split; label: string; tasks: string; plot?: string }) => {
    const results = readResults(file).filter(
      (result) => inSplit(result, options.split) && result.task.match(options.tasks),
    );
    if (results.length === 0) throw new Error(`${file} holds no such results.`);
    console.log(report(results, options.label));
    if (options.plot) await savePicture(plot(headline(results, options.label)), options.plot);
  });

program
  .command("replay")
  .description("Feeds recorded samples through the graph. Needs no model.")
  .argument("<FILE>")
  .action(async (file: string) => console.log(await replay(file)));

program
  .command("reach")
  .description("Measures how many in-project tasks the sandbox can run. Needs no model.")
  .option("--count <N>", "tasks", quantity, 40)
  .addOption(split)
  .addOption(seed)
  .option("--model <NAME>", "count the first prompts' tokens with this model")
  .addOption(host)
  .action(async (options: Pick<RunOptions, "count" | "split" | "seed" | "host"> & { model?: string }) => {
    const tasks = await projectTasks(options.count, options.split, options.seed);
    console.log(await reach(tasks, { host: options.host, protocol: "ollama" }, options.model));
  });

program
  .command("judge")
  .description("Shows that the judge passes a set's right solutions and fails its buggy ones.")
  .argument("<FILE>")
  .action(checkJudge);

runScript(async () => void (await program.parseAsync()));

function quantity(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number.");
}

/** In the order of `choices`, in which a system comes after any that it builds on. */
function listOf<T extends string>(choices: readonly T[]): (text: string) => T[] {
  return (text) => {
    const chosen = choices.filter((choice) => text.split(",").includes(choice));
    if (chosen.length === text.split(",").length) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join()}.`);
  };
}
