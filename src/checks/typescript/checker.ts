import type { Candidate, Inspection } from "../../engine/ports/checks";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import type * as Inspector from "./inspect";

export interface TypeScriptChecker {
  warm(source: Source): void;
  inspect(candidate: Candidate): Promise<Inspection>;
}

/** Checks TypeScript and JavaScript. The compiler is large, so it loads on first use. */
export function createTypeScriptChecker(files: ProjectFiles): TypeScriptChecker {
  let inspector: TypeScriptChecker["inspect"] | undefined;

  async function inspect(candidate: Candidate): Promise<Inspection> {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would bypass the tests' loader
    inspector ??= (require("./inspect") as typeof Inspector).createInspector(files);
    return inspector(candidate);
  }

  return {
    inspect,
    warm(source) {
      // Not at once: the caller has a request to send, and this blocks. A fault here meets the first check too.
      setImmediate(() =>
        inspect({ source, text: source.text, lines: { start: 0, end: 0 } }).catch(() => undefined),
      );
    },
  };
}
