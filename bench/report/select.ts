import type { Result } from "../results";
import type { SystemName } from "../systems/system";
import type { Form } from "../tasks/task";

export const NAMES: Record<SystemName, string> = {
  redraft: "Redraft",
  answered: "Redraft, one answer (simulated)",
  lean: "Lean one-shot",
  inline: "Inline one-shot",
  aider: "Aider",
  "aider-tests": "Aider with examples",
  textbook: "Textbook loop",
};

export const FORM_NAMES: Record<Form, string> = {
  "as-is": "As they are",
  "no-examples": "Examples removed",
  "in-file": "In an ordinary file",
  "in-project": "In a real project",
};

/** Two results for one task in one form. */
export interface Pair {
  ours: Result;
  theirs: Result;
}

export function resultsOf(results: Result[], system: SystemName, form: Form): Result[] {
  return results.filter((result) => result.system === system && result.form === form);
}

export function pair(first: Result[], second: Result[]): Pair[] {
  const byTask = new Map(second.map((result) => [result.task, result]));
  return first.flatMap((ours) => {
    const theirs = byTask.get(ours.task);
    return theirs ? [{ ours, theirs }] : [];
  });
}
