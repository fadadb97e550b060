import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Source } from "../engine/ports/project";
import { normalise } from "../lines";
import { foldersUp } from "./paths";

/** A file whose presence, or whose matching text, shows that a project uses some tool. */
export type Marker = [name: string, content?: RegExp];

/** The marker nearest to the source, within its workspace. */
export function findConfiguration(
  source: Source,
  markers: Marker[],
): { file: string; text: string } | undefined {
  for (const folder of source.root ? foldersUp(path.dirname(source.path), source.root) : []) {
    for (const [name, content] of markers) {
      const file = path.join(folder, name);
      if (!existsSync(file)) continue;
      const text = normalise(readFileSync(file, "utf8"));
      if (!content || content.test(text)) return { file, text };
    }
  }
  return undefined;
}
