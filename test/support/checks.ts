import path from "node:path";
import { createChecks } from "../../src/checks";
import type { Call, Candidate, Example } from "../../src/engine/ports/checks";
import { languageIdOf } from "../../src/languages";
import { createProjectFiles } from "../../src/project/files";
import { folderWith } from "./folder";
import { never } from "./signal";

/** Real checks for the tests of one `describe`. */
export function useChecks() {
  const unsaved: Record<string, string> = {};
  const checks = createChecks(
    createProjectFiles({ unsavedBuffers: async () => unsaved, definitions: async () => [] }),
  );
  after(() => checks.dispose());

  /** The whole of `text` is the draft. Its callee is `f`, unless `name` says `Owner.method`. */
  function candidate(file: string, text: string, others: Record<string, string> = {}, name = "f"): Candidate {
    const root = folderWith({ ...others, [file]: "" });
    const [callee, owner] = name.split(".").reverse();
    return {
      source: { path: path.join(root, file), language: languageIdOf(file), text: "", root, trusted: false },
      text,
      lines: { start: 0, end: text.split("\n").length },
      callee: { name: callee!, owner },
    };
  }

  async function trials(draft: Candidate, ...calls: (string | Call | Example)[]) {
    const all = calls.map((call) => (typeof call === "string" ? { expression: call } : call));
    const execution = await checks.execute(draft, all, never);
    if (!execution.ran) throw new Error(`Not run: ${execution.reason}`);
    return execution.trials;
  }

  /** Each outcome as `status shown`. */
  async function outcomes(draft: Candidate, ...calls: (string | Call | Example)[]) {
    return (await trials(draft, ...calls)).map(({ outcome }) => `${outcome.status} ${outcome.shown}`);
  }

  return { checks, unsaved, candidate, trials, outcomes };
}

export function example(
  expression: string,
  text: string,
  kind: "value" | "raises" | "changes" = "value",
): Example {
  return { expression, expected: { kind, text }, origin: "comment" };
}
