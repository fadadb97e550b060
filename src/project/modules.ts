import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import type { Source } from "../engine/ports/project";
import type { Import } from "../languages/outline-types";
import { foldersUp, nearest, nearestFirst } from "./paths";
import { pythonRoots, sitePackages } from "./python";
import type * as TsConfig from "./tsconfig";

export interface Importer {
  source: Source;
  /** The file that holds the import. */
  file: string;
  listed(): Promise<string[]>;
  /** Whether to look among installed packages too. */
  libraries: boolean;
}

type Resolver = (statement: Import, importer: Importer) => Promise<string[]>;

/** The files that an import may stand for, likeliest first. They need not exist. */
export async function modulePaths(statement: Import, importer: Importer): Promise<string[]> {
  const { root, language } = importer.source;
  return (root && (await RESOLVERS[language]?.(statement, importer))) || [];
}

/** Where a C or C++ project is likely to keep the headers of `file`. */
export function includeFolders({ root }: Source, file: string): string[] {
  return foldersUp(path.dirname(file), root ?? path.dirname(file))
    .flatMap((folder) => [folder, path.join(folder, "include"), path.join(folder, "src")])
    .filter(existsSync);
}

const python: Resolver = async ({ module }, { source, file, libraries }) => {
  const name = module.replace(/^\.+/, "");
  const dots = module.length - name.length;
  const roots = dots
    ? foldersUp(path.dirname(file)).slice(dots - 1, dots)
    : [...pythonRoots(source), ...(libraries ? sitePackages(source) : [])];
  return roots.flatMap((root) => {
    const stem = path.join(root, ...name.split("."));
    return [...(name ? [`${stem}.py`, `${stem}.pyi`] : []), path.join(stem, "__init__.py")];
  });
};

const javascript: Resolver = async ({ module }, { source, file, libraries }) => {
  if (module.startsWith(".")) {
    const exact = path.resolve(path.dirname(file), module);
    const stems = [exact.replace(/\.[cm]?[jt]sx?$/, ""), path.join(exact, "index")];
    const endings = [
      ".ts",
      ".tsx",
      ".mts",
      ".cts",
      ".d.ts",
      ".d.mts",
      ".d.cts",
      ".js",
      ".jsx",
      ".mjs",
      ".cjs",
    ];
    return stems.flatMap((stem) => endings.map((ending) => stem + ending));
  }
  const configuration = nearest(["tsconfig.json", "jsconfig.json"], file, source.root);
  if (isBuiltin(module) || !(configuration || libraries)) return [];
  // Loading TypeScript takes a while, and most files never get this far.
  const { default: ts } = await import("typescript");
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would bypass the tests' loader
  const { importOptions } = require("./tsconfig") as typeof TsConfig;
  const options = importOptions(file, source.root);
  const found = ts.resolveModuleName(module, file, options, ts.sys).resolvedModule?.resolvedFileName;
  return found && (libraries || !found.includes("/node_modules/")) ? [path.normalize(found)] : [];
};

/** A package is a folder, and its import path ends as that folder's path does. */
const go: Resolver = async ({ module }, { source, file, listed }) => {
  const manifest = nearest(["go.mod"], file, source.root);
  const parts = module.split("/");
  const folders = parts
    .slice(1)
    .map((_, index) => path.join(manifest ?? file, "..", ...parts.slice(index + 1)));
  const folder = folders.find(existsSync);
  return (await listed()).filter((one) => path.dirname(one) === folder && /(?<!_test)\.go$/.test(one));
};

const java: Resolver = async ({ module }, { listed }) => {
  const tail = path.sep + path.join(...module.split("."));
  return (await listed()).filter((one) => path.dirname(one).endsWith(tail) || one.endsWith(`${tail}.java`));
};

const rust: Resolver = async ({ text }, { file, listed }) => {
  if (/\buse (std|core|alloc)::/.test(text)) return [];
  const segments = text.match(/\w+/g) ?? [];
  const names = segments.flatMap((name) => [`${name}.rs`, path.join(name, "mod.rs")]);
  if (/\b(crate|super)::/.test(text)) names.push("lib.rs", "main.rs");
  const all = (await listed()).filter((one) => names.some((name) => one.endsWith(path.sep + name)));
  const parent = text.includes("super::")
    ? [path.join(file, "..", "mod.rs"), `${path.dirname(file)}.rs`]
    : [];
  return [...parent, ...nearestFirst(file, all)];
};

const c: Resolver = async ({ module }, { source, file }) =>
  includeFolders(source, file).map((folder) => path.join(folder, module));

const RESOLVERS: Record<string, Resolver> = {
  python,
  javascript,
  javascriptreact: javascript,
  typescript: javascript,
  typescriptreact: javascript,
  go,
  java,
  rust,
  c,
  cpp: c,
};
