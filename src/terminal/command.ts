import { assembleEngine } from "../assemble";
import type { Engine } from "../engine/api";
import { EXIT } from "./exit";
import { offerDraft } from "./offer-draft";
import type { Options, RefineOptions } from "./options";
import { createProgress, type Progress } from "./progress";
import { refine } from "./refine";
import { readSavedFile, requireWritable } from "./saved-file";

/** Gives the exit code. */
export async function runCommand(options: Options): Promise<number> {
  const progress = createProgress();
  const log = "file" in options && options.verbose ? progress.say : undefined;
  const engine = assembleEngine({ listener: progress, log });
  try {
    return "file" in options ? await refineFile(engine, options, progress) : await printWorkflow(engine);
  } finally {
    await engine.dispose();
  }
}

async function refineFile(engine: Engine, options: RefineOptions, progress: Progress): Promise<number> {
  const file = await readSavedFile(options.file);
  if (options.write) await requireWritable(file);
  const { run, isInterrupted } = await refine(engine, file, options, progress);
  const write = options.write && !isInterrupted;
  const code = await offerDraft(engine, run, file, { json: options.json, write }, progress);
  return isInterrupted ? EXIT.interrupted : code;
}

async function printWorkflow(engine: Engine): Promise<number> {
  const { text, mermaid } = await engine.workflow();
  console.log(`${text.trimEnd()}\n\n\`\`\`mermaid\n${mermaid.trimEnd()}\n\`\`\``);
  return EXIT.offered;
}
