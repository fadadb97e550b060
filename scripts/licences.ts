import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build, type BuildOptions, type BuildResult } from "esbuild";
import { assetPath } from "../src/assets";
import { ROOT } from "./script";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
  repository?: string | { url: string };
}

const PREFACE = `Redraft includes the following software.
Pyodide in turn holds Python, under the PSF License: https://docs.python.org/3/license.html`;

/** Starts with the packages whose files are copied into `dist` as they are. */
const shipped = new Set(
  ["@vscode/tree-sitter-wasm", "pyodide", "typescript"].map((name) => path.join(ROOT, "node_modules", name)),
);

/** esbuild's `build`, which also notes the packages that end up in the bundle. */
export async function recordedBuild(options: BuildOptions): Promise<BuildResult> {
  const result = await build({ ...options, metafile: true });
  for (const input of Object.values(result.metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs))) {
    const folder = /^(?:[\w-]{2,}:)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (folder) shipped.add(path.resolve(options.absWorkingDir ?? "", folder));
  }
  return result;
}

/** Writes the notices of every package in the bundles that this process has built. */
export async function writeLicences(): Promise<void> {
  const notices = new Set(await Promise.all([...shipped].map(noticeOf)));
  const text = [PREFACE, ...[...notices].sort()];
  await writeFile(assetPath("THIRD-PARTY-LICENSES.txt"), `${text.join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
}

async function noticeOf(folder: string): Promise<string> {
  const read = async (name: string): Promise<string> =>
    (await readFile(path.join(folder, name), "utf8")).trim();
  const { name, version, license, homepage, repository } = JSON.parse(await read("package.json")) as Manifest;
  const source = (typeof repository === "object" ? repository.url : repository) ?? homepage;
  const files = (await readdir(folder)).filter((file) =>
    /^(licen[cs]e|copying|notice|third-?party)/i.test(file),
  );
  const head = [`${name} ${version}`, license && `Licence: ${license}`, source && `Source: ${source}`];
  return [head.filter(Boolean).join("\n"), ...(await Promise.all(files.map(read)))].join("\n\n");
}
