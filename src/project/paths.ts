import { existsSync } from "node:fs";
import path from "node:path";

/** With forward slashes on every platform. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, "/");
}

export function isInside(folder: string, file: string): boolean {
  const relative = relativePath(folder, file);
  return !/^\.\.(\/|$)/.test(relative) && !path.isAbsolute(relative);
}

/** `folder` and those above it, nearest first, as far as `top`. */
export function foldersUp(folder: string, top?: string): string[] {
  const parent = path.dirname(folder);
  const isLast = parent === folder || (top !== undefined && !isInside(top, parent));
  return isLast ? [folder] : [folder, ...foldersUp(parent, top)];
}

/** The nearest file with one of these names, from the folder of `file` up to `top`. */
export function nearest(names: string[], file: string, top?: string): string | undefined {
  return foldersUp(path.dirname(file), top)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((candidate) => existsSync(candidate));
}
