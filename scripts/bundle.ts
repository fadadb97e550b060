import { chmod, readFile } from "node:fs/promises";
import path from "node:path";
import { transform, type Plugin } from "esbuild";
import { assetPath } from "../src/assets";
import { recordedBuild } from "./licences";
import { ROOT } from "./script";

export const COMPILER = "typescript/compiler.js";

/** Bundles one Node entry point into `dist`. */
export async function bundle(entry: string, name: string): Promise<void> {
  await recordedBuild({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile: assetPath(name),
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    minify: true,
    // Libraries written as ES modules find their own files through `import.meta.url`.
    define: { "import.meta.url": "importMetaUrl" },
    banner: { js: `"use strict";var importMetaUrl=require("node:url").pathToFileURL(__filename).href;` },
    plugins: [oneEditorImport, withoutTracing, withoutChatter, sharedCompiler(name)],
    logLevel: "error",
  });
  await chmod(assetPath(name), 0o755);
}

/** Each `import * as vscode` would copy the editor's whole API, which is most of the time to load the extension. */
const oneEditorImport: Plugin = {
  name: "one-editor-import",
  setup(plugin) {
    plugin.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "editor" ? { path, external: true } : { path, namespace: "editor" },
    );
    plugin.onLoad({ filter: /./, namespace: "editor" }, () => ({ contents: 'export * from "vscode";' }));
  },
};

/** With a tracing variable set, LangChain would upload the graph's state, and the user's code with it. */
const withoutTracing: Plugin = {
  name: "without-tracing",
  setup(plugin) {
    plugin.onResolve({ filter: /^langsmith(\/|$)/ }, () => ({
      path: path.join(__dirname, "langsmith-stub.ts"),
    }));
  },
};

/** These print code: LangChain under LANGCHAIN_VERBOSE, and the Ollama client when a line is cut short. */
const withoutChatter: Plugin = {
  name: "without-chatter",
  setup(plugin) {
    plugin.onLoad(
      { filter: /node_modules.(ollama.dist.browser|@langchain.core.dist.tracers.console)\.[cm]?js$/ },
      async (file) => {
        const { code } = await transform(await readFile(file.path), { drop: ["console"] });
        return { contents: code };
      },
    );
  },
};

/** TypeScript is over half of a bundle. In a file of its own it ships once, and is parsed only when needed. */
function sharedCompiler(name: string): Plugin {
  const file = `./${path.posix.relative(path.posix.dirname(name), COMPILER)}`;
  return {
    name: "shared-compiler",
    setup: (plugin) => plugin.onResolve({ filter: /^typescript$/ }, () => ({ path: file, external: true })),
  };
}
