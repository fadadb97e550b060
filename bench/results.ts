import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { resultsPath } from "./folders";
import type { Attempt, SystemName } from "./systems/system";
import { readJsonLines } from "./tasks/sets";
import type { Form } from "./tasks/task";

export interface Key {
  task: string;
  form: Form;
  system: SystemName;
  /** Names a variant of Redraft. Always empty for a baseline, so that a new label repeats none of them. */
  label: string;
}

/** One line of a results file. */
export interface Result extends Key, Attempt {
  number: number;
  model: string;
  right: boolean;
  /** For each iteration of `run`, whether its draft passes the hidden tests. */
  draftsRight?: boolean[];
}

export function resultsFile(model: string, seed: number): string {
  return resultsPath(`${model.replace(/[^\w.]+/g, "-")}-seed${seed}.jsonl`);
}

export function readResults(file: string): Result[] {
  return existsSync(file) ? (readJsonLines(file) as Result[]) : [];
}

export function appendResult(file: string, result: Result): void {
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, `${JSON.stringify(result)}\n`);
}

export function keyOf({ task, form, system, label }: Key): string {
  return [task, form, system, label].join(" ").trim();
}
