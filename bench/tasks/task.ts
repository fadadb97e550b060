import type { Callee, Candidate } from "../../src/engine/ports/checks";
import type { Source } from "../../src/engine/ports/project";
import { languageNamed } from "../../src/languages";
import type { Outline } from "../../src/languages/outline-types";
import { loadSyntax } from "../../src/languages/syntax";
import type { LineRange } from "../../src/lines";

export const FORMS = ["as-is", "no-examples", "in-file", "in-project"] as const;
export type Form = (typeof FORMS)[number];

export const SPLITS = ["even", "odd", "all"] as const;
export type Split = (typeof SPLITS)[number];

export type TaskLanguage = "python" | "typescript" | "javascript";

/** What a system is given. It holds no test. */
export interface Job {
  /** The whole file, with the stub in it. */
  source: Source & { language: TaskLanguage };
  /** The stub and its doc comment. */
  selection: LineRange;
  callee: Callee;
}

export interface Task {
  /** The same in every form. */
  id: string;
  /** Decides the split. */
  number: number;
  form: Form;
  job: Job;
  /** The whole file with a right solution in it, where there is one. */
  reference?: string;
  /** Whether a whole file passes the hidden tests. */
  judge(text: string): Promise<boolean>;
  /** Puts the project on disk as a system may see it. */
  stage?(): Promise<void>;
}

/** The one statement of every stub. */
export const PLACEHOLDER: Record<TaskLanguage, string> = {
  python: "raise NotImplementedError",
  typescript: 'throw new Error("Not implemented");',
  javascript: 'throw new Error("Not implemented");',
};

export const EXTENSION: Record<TaskLanguage, string> = {
  python: ".py",
  typescript: ".ts",
  javascript: ".js",
};

export function inSplit({ number }: { number: number }, split: Split): boolean {
  return split === "all" || number % 2 === (split === "even" ? 0 : 1);
}

export async function outlineIn(id: TaskLanguage, text: string): Promise<Outline> {
  const language = languageNamed(id);
  if (!language) throw new Error(`Redraft has no description of ${id}.`);
  return (await loadSyntax(language)).outline(text);
}

/** The job's file with other lines in place of the stub, as the checks take it. */
export function candidateOf({ source, selection, callee }: Job, text: string): Candidate {
  const added = text.split("\n").length - source.text.split("\n").length;
  return { source, text, callee, lines: { start: selection.start, end: selection.end + added } };
}
