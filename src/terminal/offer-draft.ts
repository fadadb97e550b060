import type { Engine } from "../engine/api";
import { bestIteration } from "../engine/offer";
import type { Run } from "../engine/run";
import { applyEdits } from "../lines";
import { visible } from "./escapes";
import { EXIT } from "./exit";
import { patchFor, printPatch } from "./patch";
import type { Progress } from "./progress";
import { replaceText, type SavedFile } from "./saved-file";

/** Prints the best draft, saves it if asked, and gives the exit code. */
export async function offerDraft(
  engine: Engine,
  run: Run,
  file: SavedFile,
  options: { json?: boolean; write?: boolean },
  { say }: Progress,
): Promise<number> {
  const best = bestIteration(run);
  const { draft, review } = (best === undefined ? undefined : run.iterations[best]) ?? {};
  const edits = draft ? await engine.place(run.source, run.target.lines, draft) : [];
  const text = applyEdits(file.text, edits);
  const patch = patchFor(file, text, run.source.root);

  if (run.fault) say(`redraft: ${run.fault.message}`);
  if (options.json) {
    const verdict = draft && review ? review.verdict : "none";
    // The escapes are JSON's own, so nothing is lost.
    console.log(visible(JSON.stringify({ verdict, best, text, diff: patch, ...run }, null, 2)));
  } else printPatch(patch, file);

  if (best === undefined || !review) {
    if (!run.fault)
      say(`redraft: no draft to offer. ${run.iterations.at(-1)?.review?.summary ?? "Stopped."}`);
    return EXIT.noDraft;
  }
  say(`Best is draft ${best + 1}: ${review.verdict}. ${review.summary}`);
  for (const note of review.skipped) say(`  ${note}`);
  for (const line of run.unreadExamples) say(`  Could not read this example: ${line}`);
  if (review.verdict === "failed") {
    if (options.write) say(`${file.name} was left as it is, because the draft failed.`);
    return EXIT.failed;
  }
  if (options.write && run.fault) {
    say(`${file.name} was left as it is, because the run did not finish.`);
    return EXIT.noDraft;
  }
  if (!patch) say("The draft changes nothing.");
  else if (options.write) {
    await replaceText(file, text);
    say(`Wrote ${file.name}.`);
  }
  return EXIT.offered;
}
