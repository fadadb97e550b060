import { stat } from "node:fs/promises";
import { createVSIX } from "@vscode/vsce";
import { ROOT } from "./script";

const MOST_MEGABYTES = 15;

/** Packs what is in `dist` now. */
export async function packExtension(file: string): Promise<void> {
  await createVSIX({
    cwd: ROOT,
    packagePath: file,
    // Every dependency is in the bundles.
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const megabytes = (await stat(file)).size / 1e6;
  if (megabytes >= MOST_MEGABYTES) {
    throw new Error(`${file} has ${megabytes.toFixed(1)} MB, and must stay under ${MOST_MEGABYTES}.`);
  }
}
