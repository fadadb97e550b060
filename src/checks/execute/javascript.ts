import { isBuiltin, SourceMap } from "node:module";
import path from "node:path";
import { LRUCache } from "lru-cache";
import ts from "typescript";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { importOptions } from "../../project/tsconfig";
import type { Answer, Question } from "../../sandbox/requests";
import type { Dialect } from "./dialect";
import { textOf } from "./slice";

const transpiled = new LRUCache<string, ts.TranspileOutput>({
  maxSize: 32e6,
  sizeCalculation: ({ outputText }, key) => outputText.length + key.length,
});
const ES_MODULE = /^\s*(import|export)\b(?!\s*[(.])|\bimport\s*[(.]|[;}]export\s*\{/m;
const CALL_MARK = "__expression__";

export function javascriptDialect(source: Source, files: ProjectFiles): Dialect {
  const options = importOptions(source.path, source.root);
  const extension = { typescript: ".ts", typescriptreact: ".tsx" }[source.language] ?? ".jsx";

  function transpile(text: string, suffix: string, sourceMap = false): ts.TranspileOutput {
    const {
      experimentalDecorators,
      useDefineForClassFields = (options.target ?? 99) >= ts.ScriptTarget.ES2022,
    } = options;
    const key = `${suffix} ${sourceMap} ${experimentalDecorators} ${useDefineForClassFields} ${text}`;
    const output =
      transpiled.get(key) ??
      ts.transpileModule(text.replace(/^#!.*/, "").replace(/\bimport\.meta\b/g, "__meta__"), {
        fileName: `module${suffix.replace(/^\.[cm]/, ".")}`,
        reportDiagnostics: true,
        compilerOptions: {
          module: ts.ModuleKind.CommonJS,
          target: ts.ScriptTarget.ES2023,
          jsx: ts.JsxEmit.ReactJSX,
          // A plain script may rely on sloppy mode.
          alwaysStrict: false,
          removeComments: true,
          ...{ experimentalDecorators, useDefineForClassFields, sourceMap },
        },
      });
    transpiled.set(key, output);
    return output;
  }

  let buffers: Promise<Record<string, string>> | undefined;

  async function answer({ module, from }: Question): Promise<Answer> {
    if (isBuiltin(module)) return null;
    const unsaved = await (buffers ??= files.unsavedBuffers());
    const host: ts.ModuleResolutionHost = {
      ...ts.sys,
      directoryExists: undefined,
      // Declarations do not run, and a package's sources are not what it ships to be run.
      fileExists: (file) =>
        !/\.d\.([cm]?|\w+\.)ts$|\/node_modules\/.*\.[cm]?tsx?$/.test(file) &&
        (path.resolve(file) in unsaved || ts.sys.fileExists(file)),
    };
    const found = ([ts.ModuleKind.CommonJS, ts.ModuleKind.ESNext] as const)
      .map(
        (mode) =>
          ts.resolveModuleName(module, from, options, host, undefined, undefined, mode).resolvedModule,
      )
      .find(Boolean);
    if (!found) return null;
    const file = path.resolve(found.resolvedFileName);
    const text = await (
      found.isExternalLibraryImport || file.includes("node_modules") ? files.readLibrary : files.read
    )(source, file);
    if (text === undefined) return null;
    if (file.endsWith(".json")) return { path: file, text: `module.exports = ${text}` };
    const isPlain = /\.c?js$/.test(file) && !ES_MODULE.test(text);
    return {
      path: file,
      text: isPlain ? text.replace(/^#!.*/, "") : transpile(text, path.extname(file)).outputText,
    };
  }

  return {
    answer,
    program(statements, names) {
      // Compiled with the module, since compiling renames what is imported or exported.
      const accessors = names.map(
        (name) =>
          `get ${name}() { return typeof ${name} === "undefined" ? __exported__("${name}") : ${name}; }, set ${name}(__to__) { ${name} = __to__; }`,
      );
      const text = `${textOf(statements, ";")}\n;return { ${accessors.join(", ")} };`;
      const { outputText, sourceMapText = "" } = transpile(text, extension, true);
      return {
        load: { path: source.path, chunks: [{ line: 0, text: outputText }] },
        lineOf({ line, column }) {
          const entry = new SourceMap(JSON.parse(sourceMapText)).findEntry(line, column);
          return "originalLine" in entry ? entry.originalLine : undefined;
        },
      };
    },
    call(setup, expression) {
      const { outputText, diagnostics } = transpile(`${setup}\n;${CALL_MARK}(${expression}\n);`, extension);
      // The compiler would guess at what broken code means. Left as it is, it fails in the sandbox.
      if (diagnostics?.some(({ file }) => file)) return { setup, expression };
      const mark = outputText.lastIndexOf(CALL_MARK);
      return {
        setup: outputText.slice(0, mark),
        expression: outputText.slice(mark + CALL_MARK.length).replace(/;\s*$/, ""),
      };
    },
  };
}
