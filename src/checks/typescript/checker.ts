import { setTimeout as sleep } from "node:timers/promises";
import type { Candidate, Inspection } from "../../engine/ports/checks";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import type * as Inspector from "./inspect";

export interface TypeScriptChecker {
  warm(source: Source): void;
  inspect(candidate: Candidate): Promise<Inspection>;
}

/** The compiler blocks the thread, for over a second at first, so the request to the model goes out before it. */
const REQUEST_MS = 50;

/** Checks TypeScript and JavaScript. The compiler is large, so it loads on first use. */
export function createTypeScriptChecker(files: ProjectFiles): TypeScriptChecker {
  let inspector: TypeScriptChecker["inspect"] | undefined;
  let warming: Promise<unknown> | undefined;

  async function inspect(candidate: Candidate): Promise<Inspection> {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would bypass the tests' loader
    inspector ??= (require("./inspect") as typeof Inspector).createInspector(files);
    return inspector(candidate);
  }

  return {
    async inspect(candidate) {
      await warming;
      return inspect(candidate);
    },
    warm(source) {
      const original = { source, text: source.text, lines: { start: 0, end: 0 } };
      // A fault here meets the first check too.
      warming = sleep(REQUEST_MS)
        .then(() => inspect(original))
        .catch(() => undefined);
    },
  };
}
