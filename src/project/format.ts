import path from "node:path";
import type { Candidate } from "../engine/ports/checks";
import { languageNamed } from "../languages";
import { findConfiguration, type Marker } from "./configuration";
import { findProgram, runProgram } from "./programs";

/** A formatter that reads a file's text from standard input and prints the result. */
interface Formatter {
  program: string;
  languages: RegExp;
  markers: Marker[];
  args(file: string): string[];
}

const PRETTIER_FILES = ["", ".json", ".json5", ".yaml", ".yml", ".toml"]
  .map((ending) => `.prettierrc${ending}`)
  .concat(
    ["js", "cjs", "mjs", "ts"].flatMap((ending) => [`.prettierrc.${ending}`, `prettier.config.${ending}`]),
  );

const FORMATTERS: Formatter[] = [
  {
    program: "black",
    languages: /^python$/,
    markers: [
      ["pyproject.toml", /^\[tool\.black\]/m],
      [".pre-commit-config.yaml", /id: black\b/],
    ],
    args: (file) => ["--quiet", "--stdin-filename", file, "-"],
  },
  {
    program: "ruff",
    languages: /^python$/,
    // Many projects use Ruff only to lint.
    markers: [
      ["pyproject.toml", /^\[tool\.ruff\.format\]/m],
      ["ruff.toml", /^\[format\]/m],
      [".ruff.toml", /^\[format\]/m],
      [".pre-commit-config.yaml", /id: ruff-format\b/],
    ],
    args: (file) => ["format", "--no-cache", "--stdin-filename", file],
  },
  {
    program: "prettier",
    languages: /^(java|type)script/,
    markers: [...PRETTIER_FILES.map((name): Marker => [name]), ["package.json", /"prettier"\s*:/]],
    args: (file) => ["--stdin-filepath", file],
  },
  {
    program: "biome",
    languages: /^(java|type)script/,
    markers: [["biome.json"], ["biome.jsonc"]],
    args: (file) => ["format", `--stdin-file-path=${file}`],
  },
  { program: "gofmt", languages: /^go$/, markers: [["go.mod"]], args: () => [] },
  {
    program: "rustfmt",
    languages: /^rust$/,
    markers: [["rustfmt.toml"], [".rustfmt.toml"]],
    args: () => ["--edition=2021"],
  },
  {
    program: "clang-format",
    languages: /^(c|cpp)$/,
    markers: [[".clang-format"], ["_clang-format"]],
    args: (file) => [`--assume-filename=${file}`],
  },
];

const LIMIT_MS = 10_000;

export async function format(candidate: Candidate, signal: AbortSignal): Promise<string | undefined> {
  const { source } = candidate;
  for (const { program, languages, markers, args } of FORMATTERS) {
    const isUsed = source.trusted && languages.test(source.language) && findConfiguration(source, markers);
    const found = isUsed && (await findProgram(source, [program]));
    if (!found) continue;
    return formatDraft(candidate, async (input) => {
      const command = { args: args(source.path), cwd: path.dirname(source.path), input };
      const { succeeded, stdout } = await runProgram(found, command, LIMIT_MS, signal);
      return succeeded ? stdout : "";
    });
  }
  return undefined;
}

/** Formats the whole file, with a comment on either side of the draft by which to find it again. */
async function formatDraft(
  { source, text, lines }: Candidate,
  run: (text: string) => Promise<string>,
): Promise<string | undefined> {
  const all = text.split("\n");
  const [, above = "", indent = "", code = "", below = ""] =
    /^((?:[ \t]*\n)*)([ \t]*)([^]*\S)(\s*)$/.exec(all.slice(lines.start, lines.end).join("\n")) ?? [];
  const fence = `${languageNamed(source.language)?.lineComment} redraft:edge`;
  const marked = [
    ...all.slice(0, lines.start),
    indent + fence,
    indent + code,
    indent + fence,
    ...all.slice(lines.end),
  ];
  const parts = (await run(marked.join("\n"))).split(new RegExp(`^[ \\t]*${fence}$`, "m"));
  const formatted = parts.length === 3 ? parts[1]?.replace(/^\s*\n/, "").trimEnd() : undefined;
  // In a file that is indented against the project's own rules, the draft must still line up with it.
  return formatted && /^[ \t]*/.exec(formatted)?.[0] === indent ? above + formatted + below : undefined;
}
