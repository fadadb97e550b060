import { copyFile, mkdir } from "node:fs/promises";
import path from "node:path";
import { globby } from "globby";
import { assetPath } from "../src/assets";
import { bundle, COMPILER } from "./bundle";
import { writeLicences } from "./licences";
import { ROOT, runScript } from "./script";

const GRAMMARS = "tree-sitter{,-c-sharp,-cpp,-go,-java,-javascript,-python,-rust,-tsx,-typescript}.wasm";

const STEPS: Record<string, () => Promise<unknown>> = {
  extension: () => bundle("src/extension.ts", "extension.js"),
  worker: () => bundle("src/worker/main.ts", "worker.js"),
  cli: () => bundle("src/cli.ts", "cli.js"),
  grammars: () => copy(`node_modules/@vscode/tree-sitter-wasm/wasm/${GRAMMARS}`, "grammars"),
  typescript: () =>
    Promise.all([
      bundle(require.resolve("typescript"), COMPILER),
      copy("node_modules/typescript/lib/lib*.d.ts", "typescript"),
    ]),
  sandbox: async () => (await import("./build-sandbox")).buildSandbox(),
  webview: async () => (await import("./build-webview")).buildWebview(),
  environment: async () => (await import("./build-environment")).buildEnvironment(),
};

/** Runs the steps named on the command line, or all of them. */
runScript(async () => {
  const isWhole = process.argv.length === 2;
  const names = isWhole ? Object.keys(STEPS) : process.argv.slice(2);
  const steps = names.map((name) => {
    const step = STEPS[name];
    if (!step) throw new Error(`There is no step "${name}". Choose from: ${Object.keys(STEPS).join(", ")}.`);
    return step;
  });
  await Promise.all(steps.map((step) => step()));
  if (isWhole) await writeLicences();
});

async function copy(pattern: string, folder: string): Promise<void> {
  await mkdir(assetPath(folder), { recursive: true });
  const files = await globby(pattern, { cwd: ROOT, absolute: true });
  await Promise.all(files.map((file) => copyFile(file, assetPath(folder, path.basename(file)))));
}
