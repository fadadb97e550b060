import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { Example } from "../../src/engine/ports/checks";
import { limited } from "../judge/isolate";
import { judgingPython } from "../judge/python";
import type { Job } from "../tasks/task";

const SECONDS = 5;
const OUTPUT_BYTES = 1500;

/** A shell command that runs the visible examples on `file`, isolated, and says what each failing one gave. */
export async function testCommand(
  folder: string,
  file: string,
  job: Job,
  examples: Example[],
): Promise<string> {
  const listed = path.join(folder, "examples.json");
  await writeFile(listed, JSON.stringify(examples));
  const runner =
    job.source.language === "python"
      ? [await judgingPython(), path.join(__dirname, "run_examples.py")]
      : [process.execPath, "--require", require.resolve("tsx/cjs"), path.join(__dirname, "run-examples.ts")];
  // Aider itself is already isolated, but for the network that it needs to reach the model.
  const command = [
    ...[
      "timeout",
      "--verbose",
      String(SECONDS),
      "bwrap",
      "--unshare-net",
      "--die-with-parent",
      "--dev-bind",
      "/",
      "/",
    ],
    ...limited([...runner, file, listed]),
  ];
  // Aider shows the command to the model, so it has to be short.
  const script = path.join(folder, "test");
  const quoted = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  await writeFile(script, `#!/bin/bash\nset -o pipefail\n${quoted} 2>&1 | tail -c ${OUTPUT_BYTES}\n`, {
    mode: 0o755,
  });
  return path.relative(path.dirname(file), script);
}
