import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { MAX_ITERATIONS } from "../engine/limits";
import type { Server } from "../engine/ports/model";
import type { LineRange } from "../lines";
import { visible } from "./escapes";
import { EXIT } from "./exit";

export interface RefineOptions {
  file: string;
  lines: LineRange;
  instruction?: string;
  host?: string;
  protocol: Server["protocol"];
  model?: string;
  reviewerModel?: string;
  maxIterations: number;
  scoreThreshold: number;
  seed: number;
  runTests?: true;
  json?: true;
  write?: true;
  verbose?: true;
}

export type Options = RefineOptions | { workflow: true };

const EPILOGUE = `
Example:
  redraft stats.py --lines 12-18 --write

A server's API key is read from REDRAFT_API_KEY.
Exits 0 for passed or untested, 1 for failed, and 2 when there is no draft to offer.`;

/** Ends the process on `--help`, `--version` or a mistake. */
export function parseOptions(argv: string[]): Options {
  const command: Command = new Command("redraft")
    .description("Drafts the code for a comment or a stub on a local model, runs it, and prints the diff.")
    .usage("FILE --lines A-B [options]")
    .argument("[FILE]")
    .option(
      "--lines <A-B>",
      "the selection, counted from 1 with both ends; one number is a cursor",
      parseLines,
    )
    .option("--instruction <TEXT>", "what to write or change")
    .option("--host <URL>", "the model server (default: OLLAMA_HOST, else this machine)")
    .addOption(
      new Option("--protocol <NAME>", "the server's API").choices(["ollama", "openai"]).default("ollama"),
    )
    .option("--model <NAME>", "the model that drafts (default: an installed coder model)")
    .option("--reviewer-model <NAME>", "the model that reviews (default: the same)")
    .option("--max-iterations <N>", "the most drafts to make", wholeNumber(1, MAX_ITERATIONS), 5)
    .option("--score-threshold <N>", "the review score that ends the loop", wholeNumber(0, 100), 80)
    .option("--seed <N>", "another seed gives other samples", wholeNumber(0, 1e9), 0)
    .option("--run-tests", "also run the draft and the project's tests, with your privileges")
    .option("--json", "print the whole run as one JSON object")
    .option("--write", "save the draft, unless it failed")
    .option("--verbose", "log requests and timings")
    .option("--workflow", "print the graph, as text and as Mermaid")
    .version(version)
    .addHelpText("after", EPILOGUE)
    .configureOutput({ outputError: (message, write) => write(visible(message)) })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.noDraft))
    .parse(argv);
  const [file] = command.args;
  const options = command.opts<Omit<RefineOptions, "file"> & { workflow?: true }>();
  if (options.workflow) return { workflow: true };
  if (file === undefined) command.help({ error: true });
  if (!options.lines) command.error("error: say which lines to refine, as in --lines 12-18");
  return { ...options, file };
}

function parseLines(text: string): LineRange {
  const [, first, last] = /^\s*(\d+)\s*(?:[-–:,]\s*(\d+)\s*)?$/.exec(text) ?? [];
  const start = Number(first) - 1;
  if (!(start >= 0) || Number(last) <= start) {
    throw new InvalidArgumentError("Give the first and the last line, counted from 1, as in 12-18.");
  }
  return { start, end: last === undefined ? start : Number(last) };
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
