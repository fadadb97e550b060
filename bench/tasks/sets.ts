import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import type { TaskLanguage } from "./task";

/** A row of HumanEval+, MultiPL-E or HumanEvalPack, with their differences taken out. */
export interface Exercise {
  id: string;
  number: number;
  language: TaskLanguage;
  name: string;
  /** Imports and helpers. */
  above: string;
  /** The signature and the doc comment, left open where the body begins. */
  head: string;
  /** What follows `head` to make it right, and to make it wrong. */
  solution?: string;
  buggy?: string;
  tests: string;
}

export const exerciseRow = z.object({
  task_id: z.string(),
  prompt: z.string(),
  canonical_solution: z.string().optional(),
  buggy_solution: z.string().optional(),
  test: z.string().optional(),
  tests: z.string().optional(),
});

const LANGUAGE_OF_ID: [RegExp, TaskLanguage][] = [
  [/^(HumanEval|Python)\/\d+$/, "python"],
  [/^JavaScript\/\d+$/, "javascript"],
  [/^HumanEval_\d+_/, "typescript"],
];

export function readExercises(file: string): Exercise[] {
  return readJsonLines(file).map((row) => exerciseOf(file, exerciseRow.parse(row)));
}

export function readJsonLines(file: string): unknown[] {
  const bytes = readFileSync(file);
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  return lines.filter((line) => line.trim()).map((line): unknown => JSON.parse(line));
}

export function exerciseOf(file: string, row: z.infer<typeof exerciseRow>): Exercise {
  const language = LANGUAGE_OF_ID.find(([pattern]) => pattern.test(row.task_id))?.[1];
  const tests = row.test ?? row.tests;
  if (!language || !tests) {
    throw new Error(`${file}: ${row.task_id} is not a Python, TypeScript or JavaScript task with tests.`);
  }
  const prompt = `${row.prompt.replace(/^\n+/, "").trimEnd()}\n`;
  const name = prompt.match(/(?<=^(?:def|function|const) )\w+/gm)?.at(-1) ?? "";
  const start = headStart(prompt, language, name);
  const number = Number(/\d+/.exec(row.task_id)?.[0]);
  return {
    id: `${path.basename(file).replace(/\..*/, "")}/${number}`,
    number,
    language,
    name,
    above: prompt.slice(0, start),
    head: prompt.slice(start),
    solution: row.canonical_solution,
    buggy: row.buggy_solution,
    tests,
  };
}

function headStart(prompt: string, language: TaskLanguage, name: string): number {
  if (language === "python") return Math.max(0, prompt.lastIndexOf(`def ${name}(`));
  if (language === "javascript") return Math.max(0, prompt.lastIndexOf("/*"));
  return Math.max(0, prompt.search(/^(\/\/.*\n)*function .*\n(?![^])/m));
}
