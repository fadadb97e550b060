import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Source } from "../engine/ports/project";
import { languageNamed } from "../languages";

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

/** Those that share the most folders with `file` first. */
export function nearestFirst(file: string, others: Iterable<string>): string[] {
  const distance = (other: string): number => {
    const steps = relativePath(path.dirname(file), other).split("/");
    return steps.length + 10 * steps.filter((step) => step === "..").length;
  };
  const ranked = [...others].map((other) => ({ other, distance: distance(other) }));
  return ranked.sort((a, b) => a.distance - b.distance).map(({ other }) => other);
}

export function isTestFile(root: string, file: string): boolean {
  return /(^|\/)(tests?|__tests__|specs?)[/.]|(^|\/)test_[^/]*$|[._-](test|spec)\.\w+$|Tests?\.\w+$/.test(
    relativePath(root, file),
  );
}

/** A document that is not in the workspace has no project. One that is not on disk gets a path to go by. */
export function anchored(source: Source): Source {
  if (path.isAbsolute(source.path)) {
    return source.root && isInside(source.root, source.path) ? source : { ...source, root: undefined };
  }
  const extension = languageNamed(source.language)?.extensions[0] ?? "";
  return {
    ...source,
    path: path.join(os.tmpdir(), "redraft-unsaved", `Untitled${extension}`),
    root: undefined,
  };
}
