import { spawn } from "node:child_process";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Example } from "../../src/engine/ports/checks";
import { resolveHost } from "../../src/model/host";
import { temporaryFolder } from "../folders";
import { bubblewrap } from "../judge/isolate";
import type { Job } from "../tasks/task";
import { testCommand } from "./aider-tests";
import { request } from "./baselines";
import {
  type Attempt,
  ATTEMPT_MS,
  CONTEXT_TOKENS,
  NEW_TOKENS,
  type Setup,
  type System,
  tokensIn,
} from "./system";

/** Aider's own instructions and its example of the edit format. */
const FRAME_TOKENS = 800;
const TRANSCRIPT_CHARACTERS = 20_000;
const ARGUMENTS = [
  ...["--edit-format", "whole", "--no-git", "--yes-always", "--no-pretty", "--no-fancy-input"],
  ...["--analytics-disable", "--no-check-update", "--no-show-model-warnings", "--no-show-release-notes"],
  ...["--no-detect-urls", "--disable-playwright", "--no-suggest-shell-commands"],
  // With its default, Aider spends a model call on summing up a chat that is about to end.
  ...["--max-chat-history-tokens", "100000"],
];

export interface Aider {
  aider: System;
  /** With the examples that Redraft reads from the comment as its tests. */
  "aider-tests": System;
  dispose(): void;
}

/** `environment` is a virtual environment with aider-chat in it. */
export function aiderSystems(
  { server, settings }: Setup,
  examplesOf: (job: Job) => Promise<Example[]>,
  environment?: string,
): Aider {
  const model = `ollama_chat/${settings.model}`;
  let driver: Driver | undefined;

  async function attempt(job: Job, withTests: boolean): Promise<Attempt> {
    if (!environment) throw new Error("Name Aider's virtual environment with --aider.");
    driver ??= startDriver(path.resolve(environment), resolveHost(server.host, "ollama").url);
    const { source } = job;
    const aside = await mkdtemp(path.join(driver.folder, "job-"));
    const folder = await mkdtemp(path.join(aside, "work-"));
    const file = path.join(folder, path.basename(source.path));
    const log = path.join(aside, "log");
    await writeFile(file, source.text);
    const flags = [...ARGUMENTS, "--model", model, ...(await modelFlags(aside, model, job))];
    if (withTests) {
      const examples = await examplesOf(job);
      if (examples.length > 0)
        flags.push("--auto-test", "--test-cmd", await testCommand(aside, file, job, examples));
    }
    const { ms, timedOut } = await driver.ask({
      folder,
      log,
      arguments: [...flags, path.basename(file)],
      message: `${request(job)} Reply with the whole of ${path.basename(file)}.`,
      seconds: ATTEMPT_MS / 1000,
    });
    const transcript = (await readFile(log, "utf8")).slice(-TRANSCRIPT_CHARACTERS);
    if (ms === null || transcript.includes("APIConnectionError"))
      throw new Error(`Aider failed:\n${transcript}`);
    return {
      ms,
      transcript,
      text: await readFile(file, "utf8"),
      error: timedOut ? "Out of time." : undefined,
    };
  }

  /** The whole file goes in and comes out. One that cannot do so is left out, and not counted as a loss. */
  const takes: System["takes"] = ({ job: { source } }) =>
    !source.root && FRAME_TOKENS + 2 * tokensIn(source.text) + NEW_TOKENS <= CONTEXT_TOKENS;

  return {
    aider: { takes, attempt: ({ job }) => attempt(job, false) },
    "aider-tests": { takes, attempt: ({ job }) => attempt(job, true) },
    dispose: () => driver?.stop(),
  };
}

/** Without settings Aider changes `num_ctx` on every call, and without metadata it downloads a price list. */
async function modelFlags(folder: string, name: string, { source }: Job): Promise<string[]> {
  const [settings, metadata] = [path.join(folder, "settings.yml"), path.join(folder, "metadata.json")];
  const parameters = {
    num_ctx: CONTEXT_TOKENS,
    max_tokens: tokensIn(source.text) + NEW_TOKENS,
    repeat_penalty: 1,
    keep_alive: "30m",
  };
  // By default Aider repeats its rules after the request, and a small model then answers only the rules.
  await writeFile(settings, JSON.stringify([{ name, reminder: "none", extra_params: parameters }]));
  await writeFile(metadata, JSON.stringify({ [name]: { max_input_tokens: CONTEXT_TOKENS, mode: "chat" } }));
  return ["--model-settings-file", settings, "--model-metadata-file", metadata];
}

interface Driver {
  folder: string;
  /** `ms` is null when Aider did not start. */
  ask(job: object): Promise<{ ms: number | null; timedOut: boolean }>;
  stop(): void;
}

/** Aider writes any file that the model names, so it can write only in a folder of its own. */
function startDriver(environment: string, url: string): Driver {
  const folder = temporaryFolder();
  const child = spawn(
    "bwrap",
    [
      ...bubblewrap(),
      ...["--share-net", "--ro-bind", environment, environment, "--bind", folder, folder],
      ...["--setenv", "OLLAMA_API_BASE", url, "--setenv", "LITELLM_LOCAL_MODEL_COST_MAP", "True"],
      ...[path.join(environment, "bin", "python"), path.join(__dirname, "aider_driver.py")],
    ],
    { stdio: ["pipe", "pipe", "inherit"] },
  );
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    folder,
    async ask(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      const answer = await answers.next();
      if (answer.done) throw new Error(`Aider does not start from ${environment}.`);
      return JSON.parse(answer.value) as Awaited<ReturnType<Driver["ask"]>>;
    },
    stop: () => void child.kill(),
  };
}
