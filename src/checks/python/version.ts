import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { nearest } from "../../project/paths";
import { virtualEnvironment } from "../../project/python";

const DECLARATIONS: [file: string, version: RegExp][] = [
  [".python-version", /^3\.(\d+)/m],
  ["pyproject.toml", /^(?:requires-)?python\s*=\s*["'][>=~^ ]*3\.(\d+)/m],
  ["setup.cfg", /^python_requires\s*=\s*[>=~ ]*3\.(\d+)/m],
  ["setup.py", /python_requires\s*=\s*["'][>=~ ]*3\.(\d+)/],
];

/** The minor version of the project's Python 3: its environment's, else the oldest that it declares. */
export async function pythonMinor(source: Source, files: ProjectFiles): Promise<number | undefined> {
  const environment = virtualEnvironment(source);
  const settings =
    environment && (await readFile(path.join(environment, "pyvenv.cfg"), "utf8").catch(() => ""));
  const installed = /^version(?:_info)?\s*=\s*3\.(\d+)/m.exec(settings ?? "")?.[1];
  if (installed) return Number(installed);
  for (const [name, version] of source.root ? DECLARATIONS : []) {
    const file = nearest([name], source.path, source.root);
    const declared = file && version.exec((await files.read(source, file)) ?? "")?.[1];
    if (declared) return Number(declared);
  }
  return undefined;
}
