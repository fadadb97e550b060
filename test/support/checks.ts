import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { createChecks } from "../../src/checks";
import type { Call, Candidate, Example } from "../../src/engine/ports/checks";
import { languageIdOf } from "../../src/languages";
import { createProjectFiles } from "../../src/project/files";

export const never = new AbortController().signal;

/** Real checks for the tests of one `describe`, and projects in folders that are removed afterwards. */
export function useChecks() {
  const unsaved: Record<string, string> = {};
  const checks = createChecks(
    createProjectFiles({ unsavedBuffers: async () => unsaved, definitions: async () => [] }),
  );
  const top = realpathSync(mkdtempSync(path.join(os.tmpdir(), "redraft-checks-")));
  after(async () => {
    await checks.dispose();
    rmSync(top, { recursive: true });
  });

  /** The whole of `text` is the draft. Its callee is `f`, unless `name` says `Owner.method`. */
  function candidate(file: string, text: string, others: Record<string, string> = {}, name = "f"): Candidate {
    const root = mkdtempSync(path.join(top, "project-"));
    for (const [relative, content] of Object.entries({ ...others, [file]: "" })) {
      mkdirSync(path.dirname(path.join(root, relative)), { recursive: true });
      writeFileSync(path.join(root, relative), content);
    }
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
