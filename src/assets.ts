import path from "node:path";

/** A file that the build puts in `dist`. This module and every bundle sit one folder below the root. */
export function assetPath(...parts: string[]): string {
  return path.join(__dirname, "..", "dist", ...parts);
}
