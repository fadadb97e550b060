import type { Engine } from "../engine/api";
import { bestIteration } from "../engine/offer";
import type { Server } from "../engine/ports/model";
import type { Run } from "../engine/run";
import { Fault } from "../fault";
import { languageIdOf } from "../languages";
import { normalise } from "../lines";
import { listModels } from "../model/admin";
import { chooseInstalled, recommendedModel } from "../model/choice";
import { resolveHost } from "../model/host";
import type { RefineOptions } from "./options";
import type { Progress } from "./progress";
import { projectRoot } from "./root";
import type { SavedFile } from "./saved-file";

/** Runs the loop until it needs the user, or until Ctrl+C. */
export async function refine(
  engine: Engine,
  file: SavedFile,
  options: RefineOptions,
  progress: Progress,
): Promise<{ run: Run; isInterrupted: boolean }> {
  const { lines, instruction = "", reviewerModel = "", maxIterations, scoreThreshold, seed } = options;
  const lineCount = normalise(file.text).split("\n").length;
  if (lines.start >= lineCount || lines.end > lineCount) {
    const last = lineCount - Number(/[\r\n]$/.test(file.text));
    throw new Fault("bad-input", `--lines goes past the end of ${file.name}, whose last line is ${last}.`);
  }
  const server = {
    host: options.host ?? "",
    protocol: options.protocol,
    apiKey: process.env.REDRAFT_API_KEY,
  };
  const { url, isLocal } = resolveHost(server.host, server.protocol);
  const model = options.model || (await installedModel(server, url));

  const language = languageIdOf(file.name);
  let run = await engine.open({
    source: { path: file.path, language, text: file.text, root: projectRoot(file.path), trusted: true },
    selection: lines,
    instruction,
    settings: { model, reviewerModel, maxIterations, scoreThreshold, seed },
  });
  progress.say(`Using ${model}${isLocal ? "" : ` at ${url}, which is not this machine`}.`);

  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
    void engine.stop(run.id);
  };
  // Once only, so that a second Ctrl+C ends the process at once.
  process.once("SIGINT", interrupt);
  run = await engine.advance(run, server);
  // A failing test leads to new drafts, and the best of those must be tested in its turn.
  for (let tried = 0; options.runTests && tried < maxIterations && !isInterrupted && !run.fault; tried++) {
    const iteration = bestIteration(run);
    if (iteration === undefined || run.iterations[iteration]?.review?.environment) break;
    run = await engine.advance(run, server, { kind: "run-in-environment", iteration });
  }
  process.off("SIGINT", interrupt);
  return { run, isInterrupted };
}

async function installedModel(server: Server, url: string): Promise<string> {
  const model = chooseInstalled(await listModels(server, new AbortController().signal));
  if (model) return model;
  const advice =
    server.protocol === "ollama" ? `Run \`ollama pull ${recommendedModel().name}\`` : "Load one there";
  throw new Fault("model-missing", `${url} has no model that can write code. ${advice}, then try again.`);
}
