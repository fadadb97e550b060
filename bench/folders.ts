import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

/** A path in the ignored folder that holds results and everything fetched. */
export function resultsPath(...parts: string[]): string {
  return path.join(__dirname, "results", ...parts);
}

/** A new folder that lasts until the process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(os.tmpdir(), "redraft-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
