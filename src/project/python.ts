import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Source } from "../engine/ports/project";
import { foldersUp, nearest } from "./paths";

/** The project's own environment, else the one that is active. */
export function virtualEnvironment({ path: file, root }: Source): string | undefined {
  const markers = [".venv", "venv", "env", ".env"].map((name) => path.join(name, "pyvenv.cfg"));
  const marker = root && nearest(markers, file, root);
  return marker ? path.dirname(marker) : process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX || undefined;
}

export function sitePackages(source: Source): string[] {
  const environment = virtualEnvironment(source);
  if (!environment) return [];
  const lib = path.join(environment, "lib");
  const versions = existsSync(lib) ? readdirSync(lib).filter((name) => name.startsWith("python")) : [];
  // Windows has no folder for the version.
  return [...versions, ""].map((version) => path.join(lib, version, "site-packages")).filter(existsSync);
}

/** The folders from which the file's absolute imports may start, likeliest first. */
export function pythonRoots({ path: file, root }: Source): string[] {
  if (!root) return [];
  const folders = foldersUp(path.dirname(file), root);
  const outsidePackages = folders.filter((folder) => !existsSync(path.join(folder, "__init__.py")));
  const sourceFolders = outsidePackages.map((folder) => path.join(folder, "src")).filter(existsSync);
  return [...new Set([...outsidePackages, ...sourceFolders, root])];
}
