import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import { foldersUp, isInside, nearest } from "../../project/paths";
import { includeFlags } from "./c-flags";
import { type Analyser, cacheFolder } from "./analyser";

const go: Analyser = {
  languages: ["go"],
  programs: ["go"],
  error: /^(?<file>.+?\.go):(?<line>\d+)(?::\d+)?: (?<message>.+(?:\n\t.+)*)/gm,
  unknownName: [/^undefined: ([\w.]+)/, /\(type \*?(?:\w+\.)?(\w+).* has no field or method/],
  missingDependency: /no required module|not in std|could not import|cannot find|lookup disabled|go\.sum/,
  async command({ source, copy, files }) {
    const overlay = path.join(copy.scratch, "overlay.json");
    const Replace = Object.fromEntries(copy.files.map((file) => [file, copy.pathOf(file)]));
    await writeFile(overlay, JSON.stringify({ Replace }));
    const cwd = path.dirname(source.path);
    // Unlike `go build`, this links nothing and so needs no `main`.
    const list = ["list", "-export", "-gcflags=-e"];
    if (!existsSync(cwd)) return { args: [...list, copy.pathOf(source.path)], cwd: copy.scratch };
    const isPart = (file: string): boolean => path.dirname(file) === cwd && /(?<!_test)\.go$/.test(file);
    // Outside a module, a folder may hold several programs, and each must be compiled without the others.
    const parts = [...(await files.texts(source, isPart))]
      .filter(([, text]) => !/^func main\(/m.test(text))
      .map(([file]) => file);
    const inputs = nearest(["go.mod"], source.path) ? ["."] : [...new Set([source.path, ...parts])];
    const tests = source.path.endsWith("_test.go") ? ["-test"] : [];
    return { args: [...list, `-overlay=${overlay}`, ...tests, ...inputs], cwd };
  },
};

const RUST = {
  languages: ["rust"],
  error: /^(?<file>.+?\.rs):(?<line>\d+):\d+: error(?:\[\w+\])?: (?<message>.+)/gm,
  unknownName: [
    /^no (?:method|field|variant|function) .*?(?:struct|enum|type|reference) `(?:&(?:mut )?)?(?:\w+::)*(\w+)/,
    /^cannot find \w+[^`]*`(\w+)`/,
    /undeclared \w+[^`]*`(\w+)`/,
  ],
  missingDependency: /unresolved import|unresolved module|can't find crate|file not found|couldn't read/,
};

const cargo: Analyser = {
  ...RUST,
  programs: ["cargo"],
  applies: (source) => manifestOf(source) !== undefined,
  copies: () => true,
  async command({ source, copy }) {
    const crate = path.dirname(manifestOf(source) ?? source.path);
    const manifest = await readFile(path.join(crate, "Cargo.toml"), "utf8");
    const script = path.join(crate, /^build\s*=\s*["'](.+?)["']/m.exec(manifest)?.[1] ?? "build.rs");
    const scriptText = existsSync(script) ? await readFile(script, "utf8") : "";
    if (script === source.path || /\bmod \w+;|include!/.test(scriptText)) {
      return { refusal: "the crate's build script could run the draft" };
    }
    const isInSource = isInside(path.join(crate, "src"), source.path);
    // Whatever uses a procedural macro runs it.
    const targets = /^proc[-_]macro\s*=\s*true/m.test(manifest)
      ? ["--lib"]
      : isInSource
        ? []
        : ["--all-targets"];
    return {
      args: ["check", "--quiet", "--message-format=short", "--color=never", ...targets],
      cwd: copy.pathOf(crate),
      env: { CARGO_TARGET_DIR: cacheFolder("cargo", crate) },
    };
  },
};

const rustc: Analyser = {
  ...RUST,
  programs: ["rustc"],
  copies: (file, source) => file.endsWith(".rs") && isInside(path.dirname(source.path), file),
  command: async ({ source, copy }) => ({
    args: [
      ...["--edition=2021", "--crate-type=lib", "--crate-name=draft", "--emit=metadata"],
      ...["--error-format=short", "--out-dir", copy.scratch, copy.pathOf(source.path)],
    ],
    cwd: copy.scratch,
  }),
};

const javac: Analyser = {
  languages: ["java"],
  programs: ["javac"],
  error:
    /^(?<file>.+?\.java):(?<line>\d+): error: (?<message>.+)(?:\n.*\n *\^(?<detail>(?:\n {2,}\S.*){0,3}))?/gm,
  unknownName: [/location: variable \w+ of type (\w+)/, /symbol: \w+ (\w+)/],
  missingDependency: /package \S+ does not exist|symbol: class|cannot access/,
  async command({ source, copy, files }) {
    const depth = /^\s*package\s+([\w.]+)/m.exec(source.text)?.[1]?.split(".").length ?? 0;
    const own = foldersUp(path.dirname(source.path))[depth] ?? path.dirname(source.path);
    const listed = await files.list(source);
    const modules = listed.flatMap((file) => /^.*[\\/]src[\\/]main[\\/]java(?=[\\/])/.exec(file) ?? []);
    const roots = [...new Set([own, ...modules])];
    const sources = [...roots.map(copy.pathOf), ...roots];
    const jars = listed.filter((file) => file.endsWith(".jar"));
    return {
      args: [
        ...["-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn"],
        ...["-proc:none", "-implicit:none", "-XDshould-stop.ifError=FLOW", "-d", copy.scratch],
        ...["-sourcepath", sources.join(path.delimiter)],
        ...["-classpath", [copy.scratch, ...jars].join(path.delimiter), copy.pathOf(source.path)],
      ],
      cwd: copy.scratch,
    };
  },
};

function cFamily(language: string, programs: string[], flags: string[]): Analyser {
  return {
    languages: [language],
    programs,
    error: /^(?<file>.+?):(?<line>\d+):\d+: (?:fatal )?error: (?<message>.+)/gm,
    unknownName: [
      /(?:struct|class) (?:\w+::)*(\w+)'.* has no member|no member named .* in '(?:struct )?(?:\w+::)*(\w+)/,
      /'(\w+)' (?:undeclared|was not declared|has not been declared|does not name a type)/,
      /(?:declaration of function|undeclared \w+|unknown type name) '(\w+)'/,
    ],
    missingDependency: /No such file|file not found|unknown type name|does not name a type/,
    command: async ({ source, copy }) => ({
      args: ["-fsyntax-only", ...flags, ...(await includeFlags(source)), copy.pathOf(source.path)],
      cwd: copy.scratch,
      env: { LC_ALL: "C" },
    }),
  };
}

function manifestOf(source: Source): string | undefined {
  return source.root && nearest(["Cargo.toml"], source.path, source.root);
}

/** The first that applies to a file compiles it. */
export const COMPILERS: Analyser[] = [
  go,
  cargo,
  rustc,
  javac,
  cFamily("c", ["gcc", "clang"], ["-xc", "-Werror=implicit-function-declaration"]),
  cFamily("cpp", ["g++", "clang++"], ["-xc++", "-std=gnu++20"]),
];
