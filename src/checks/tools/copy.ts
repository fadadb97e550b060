import { randomInt } from "node:crypto";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { isSecretFile } from "../../project/secrets";

/** A temporary twin of the workspace, so that no tool needs the draft in the user's own file. */
export interface Copy {
  /** A folder for the tool's own output. */
  scratch: string;
  /** The originals of the files in it. */
  files: string[];
  pathOf(original: string): string;
  /** Sets the text of the source's own file. */
  write(text: string): void;
  /** A tool's output with the copy's paths made relative to the workspace. */
  tidy(output: string): string;
}

/** Past this, the largest files are left out: they are data, not code. */
const MAX_BYTES = 300_000_000;

/** The copy holds the unsaved buffers, and the saved files that are `wanted`. */
export async function withCopy<T>(
  source: Source,
  files: ProjectFiles,
  wanted: ((file: string) => boolean) | undefined,
  use: (copy: Copy) => Promise<T>,
): Promise<T> {
  const root = source.root ?? path.dirname(source.path);
  const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "redraft-")));
  // A package may be imported by its folder's name.
  const top = path.join(scratch, "copy", path.basename(root));
  const pathOf = (original: string): string => path.join(top, path.relative(root, original));
  const place = (original: string): string => {
    fs.mkdirSync(path.dirname(pathOf(original)), { recursive: true });
    return pathOf(original);
  };
  const copied = new Set<string>();
  const write = (original: string, text: string): void => {
    fs.rmSync(place(original), { force: true });
    fs.writeFileSync(pathOf(original), text);
    // Build caches go by modification time, and drafts come faster than their clocks tick.
    const unique = Date.now() / 1000 + randomInt(1000, 10_000_000);
    fs.utimesSync(pathOf(original), unique, unique);
    copied.add(original);
  };
  try {
    const entries = wanted ? withNeighbours(await files.list(source)).filter(wanted) : [];
    const sized = entries.map((entry) => ({ entry, stats: fs.statSync(entry, { throwIfNoEntry: false }) }));
    let bytes = 0;
    for (const { entry, stats } of sized.sort((a, b) => (a.stats?.size ?? 0) - (b.stats?.size ?? 0))) {
      if (stats?.isDirectory()) linkPackages(entry, place(entry));
      if (!stats?.isFile() || (bytes += stats.size) > MAX_BYTES) continue;
      fs.copyFileSync(entry, place(entry), fs.constants.COPYFILE_FICLONE);
      copied.add(entry);
    }
    for (const file of Object.keys(await files.unsavedBuffers())) {
      const text = await files.read(source, file);
      if (text !== undefined) write(file, text);
    }
    write(source.path, source.text);
    return await use({
      scratch,
      files: [...copied],
      pathOf,
      write: (text) => write(source.path, text),
      tidy: (output) => output.replaceAll(top + path.sep, ""),
    });
  } finally {
    await fs.promises.rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Lock files, generated modules and native extensions are often ignored, and lie beside those that are not. */
function withNeighbours(listed: string[]): string[] {
  const folders = new Set(listed.map((file) => path.dirname(file)).filter(fs.existsSync));
  return [...folders].flatMap((folder) =>
    fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.name === "node_modules" || (entry.isFile() && !isSecretFile(entry.name)))
      .map((entry) => path.join(folder, entry.name)),
  );
}

/** One link for each package, so that the caches which tools put in `node_modules` land in the copy. */
function linkPackages(original: string, twin: string): void {
  fs.mkdirSync(twin);
  for (const name of fs.readdirSync(original).filter((name) => !name.startsWith("."))) {
    fs.symlinkSync(path.join(original, name), path.join(twin, name), "junction");
  }
}
