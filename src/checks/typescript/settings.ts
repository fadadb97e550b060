import path from "node:path";
import ts from "typescript";
import type { Source } from "../../engine/ports/project";
import { languageNamed } from "../../languages";
import type { ProjectFiles } from "../../project/files";
import { nearest } from "../../project/paths";
import { configsFrom } from "../../project/tsconfig";

export interface Settings {
  /** Absolute, with an extension that tells the compiler the language. */
  file: string;
  options: ts.CompilerOptions;
  /** Files that declare globals, and so count without being imported. */
  ambientFiles: string[];
  /** False for JavaScript, where only syntax and names are checked. */
  checksTypes: boolean;
  /** Whether other files are read at all. */
  readsProject: boolean;
}

const LENIENT: ts.CompilerOptions = {
  strict: false,
  target: ts.ScriptTarget.ESNext,
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  // In a script, a function named `close` or `name` would clash with the browser's.
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  useDefineForClassFields: false,
  types: ["node"],
};

/** A function that was only just written has no callers yet. */
const ALWAYS: ts.CompilerOptions = {
  noEmit: true,
  noCheck: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
};

/** The project's own options where a tsconfig.json covers the file, and lenient ones elsewhere. */
export async function settingsFor(source: Source, files: ProjectFiles): Promise<Settings> {
  const extensions = languageNamed(source.language)?.extensions ?? [];
  const suffix = extensions.includes(path.extname(source.path)) ? "" : (extensions[0] ?? "");
  const file = path.resolve(source.root ?? "", source.path + suffix);
  const checksTypes = source.language.startsWith("typescript");
  const readsProject = checksTypes && source.root !== undefined;
  const lenient = { file, checksTypes, readsProject, options: { ...LENIENT, ...ALWAYS }, ambientFiles: [] };
  const configFile = readsProject ? nearest(["tsconfig.json"], file, source.root) : undefined;
  if (!configFile) return lenient;

  const buffers = await files.unsavedBuffers();
  const configs = configsFrom(configFile, {
    readFile: (name) => buffers[path.resolve(name)] ?? ts.sys.readFile(name),
  });
  const own = configs.find(({ fileNames }) => fileNames.some((name) => path.resolve(name) === file));
  const config = own ?? configs.find(({ fileNames }) => fileNames.length > 0) ?? configs[0];
  if (!config) return lenient;
  const members = new Set(config.fileNames.map((name) => path.resolve(name)));
  const texts = await files.texts(source, (name) => members.has(name) && name !== file);
  const ambientFiles = [...texts]
    .filter(([name, text]) => /\.d\.[cm]?ts$/.test(name) || /^declare (global|module)\b/m.test(text))
    .map(([name]) => name);
  // Most projects were set up for a compiler before 6, which was not strict and loaded every @types package.
  const options = { strict: false, types: ["*"], ...config.options };
  const { paths, baseUrl, pathsBasePath } = config.options;
  return {
    ...lenient,
    ambientFiles,
    options: own ? { ...options, ...ALWAYS } : { ...lenient.options, paths, baseUrl, pathsBasePath },
  };
}
