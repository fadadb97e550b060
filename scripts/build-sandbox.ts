import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { BuildOptions } from "esbuild";
import { loadPyodide, version } from "pyodide";
import writeFileAtomic from "write-file-atomic";
import { assetPath } from "../src/assets";
import { recordedBuild } from "./licences";
import { ROOT } from "./script";

const SOURCES = path.join(ROOT, "src", "sandbox");

/** For code that runs where there is no Node. Libraries name Node's modules in branches that are never taken. */
const BARE: BuildOptions = {
  platform: "browser",
  format: "iife",
  external: ["node:*", "ws"],
  define: { "import.meta.url": '"file:///"' },
};

const COPIES = {
  "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
  "quickjs.wasm": "@jitl/quickjs-wasmfile-release-sync/wasm",
};

/** Fills the only folder that the locked process may read. */
export async function buildSandbox(): Promise<void> {
  await mkdir(assetPath("sandbox"), { recursive: true });
  await Promise.all([
    bundle("child/main.ts", "child.js", { platform: "node" }),
    bundle("realm/python.ts", "python-realm.js", BARE),
    bundle("realm/javascript.ts", "javascript-realm.js", BARE),
    bundle("javascript/main.ts", "javascript-harness.js", BARE),
    packPythonHarness(),
    packPythonLibrary(),
    ...Object.entries(COPIES).map(([name, file]) =>
      copyFile(require.resolve(file), assetPath("sandbox", name)),
    ),
  ]);
}

function bundle(entry: string, name: string, options: BuildOptions): Promise<unknown> {
  return recordedBuild({
    absWorkingDir: ROOT,
    entryPoints: [path.join(SOURCES, entry)],
    outfile: assetPath("sandbox", name),
    bundle: true,
    // Values are shown with the names of their classes.
    minifyWhitespace: true,
    target: "es2023",
    logLevel: "error",
    ...options,
  });
}

async function packPythonHarness(): Promise<void> {
  const folder = path.join(SOURCES, "python");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".py"));
  const files = await Promise.all(
    names.map(async (name) => [name, await readFile(path.join(folder, name), "utf8")]),
  );
  await writeFile(assetPath("sandbox", "python-harness.json"), JSON.stringify(Object.fromEntries(files)));
}

/** Takes some seconds, so the result is kept until Pyodide or the script changes. */
async function packPythonLibrary(): Promise<void> {
  const script = await readFile(path.join(__dirname, "precompile.py"), "utf8");
  const key = createHash("sha256")
    .update(version + script)
    .digest("hex")
    .slice(0, 16);
  const kept = path.join(ROOT, "node_modules", ".cache", `python-library-${key}.zip`);
  if (!existsSync(kept)) {
    const pyodide = await loadPyodide();
    pyodide.runPython(script);
    await mkdir(path.dirname(kept), { recursive: true });
    await writeFileAtomic(kept, Buffer.from(pyodide.FS.readFile("/tmp/library.zip")));
  }
  await copyFile(kept, assetPath("sandbox", "python_stdlib.zip"));
}
