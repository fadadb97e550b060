import path from "node:path";
import { styleText } from "node:util";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { isInside, relativePath } from "../project/paths";
import { visible } from "./escapes";
import type { SavedFile } from "./saved-file";

const COLOURS: Record<string, "green" | "red" | "cyan"> = { "+": "green", "-": "red", "@": "cyan" };

/** For `git apply` or `patch -p1`, from the current folder if the file lies in it, and else from `root`. */
export function patchFor(file: SavedFile, text: string, root = path.dirname(file.path)): string {
  if (text === file.text) return "";
  const name = relativePath(isInside(process.cwd(), file.path) ? process.cwd() : root, file.path);
  const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, file.text, text, "", "", {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  // `patch` reads a name only up to its first space, unless a tab ends it.
  return name.includes(" ") ? patch.replace(/^(.*)\n(.*)\n/, "$1\t\n$2\t\n") : patch;
}

export function printPatch(patch: string, file: SavedFile): void {
  const { stdout } = process;
  // In a pipe the file's own control characters must stay, or the patch would not apply.
  const shown = visible(patch, stdout.isTTY ? "" : file.text);
  const colour = (line: string, sign: string): string => styleText(COLOURS[sign] ?? "reset", line);
  stdout.write(stdout.isTTY && stdout.hasColors() ? shown.replace(/^([-+@]).*/gm, colour) : shown);
}
