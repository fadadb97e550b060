import { readFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import type { Source } from "../../engine/ports/project";
import { includeFolders } from "../../project/modules";
import { nearest } from "../../project/paths";

const Database = z.array(
  z.object({
    directory: z.string(),
    file: z.string(),
    command: z.string().default(""),
    arguments: z.array(z.string()).optional(),
  }),
);

/** Where a C or C++ file finds its headers, and the macros and standard that its build gives it. */
export async function includeFlags(source: Source): Promise<string[]> {
  const guesses = includeFolders(source, source.path).flatMap((folder) => ["-idirafter", folder]);
  return ["-iquote", path.dirname(source.path), ...(await recordedFlags(source)), ...guesses];
}

/** Takes only flags that cannot write a file or load a plug-in. */
async function recordedFlags(source: Source): Promise<string[]> {
  const file = nearest(["compile_commands.json", "build/compile_commands.json"], source.path, source.root);
  if (!file) return [];
  const entries = await readFile(file, "utf8")
    .then((text) => Database.parse(JSON.parse(text)))
    .catch(() => []);
  const entry = entries.find(({ directory, file }) => path.resolve(directory, file) === source.path);
  if (!entry) return [];
  const words = entry.arguments ?? splitCommand(entry.command);
  return words.flatMap((word, index) => {
    const [, flag, attached] = /^(-I|-isystem|-iquote|-include|-D|-U|-std=)(.*)/.exec(word) ?? [];
    const value = attached || words[index + 1];
    if (!flag || !value) return [];
    return flag + (/^-[Ii]/.test(flag) ? path.resolve(entry.directory, value) : value);
  });
}

function splitCommand(command: string): string[] {
  const words = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g) ?? [];
  return words.map((word) => word.replace(/\\(["\s])|"/g, "$1"));
}
