import type { Candidate, EnvironmentReport, Example } from "../../engine/ports/checks";
import type { ProjectFiles } from "../../project/files";
import { anchored } from "../../project/paths";
import { withoutSecrets } from "../../project/secrets";
import { withCopy } from "./copy";
import { untested } from "./job";
import { runExamples } from "./real-examples";
import { runRelatedTests } from "./related-tests";

const MAX_FAILURES = 3;

/** Runs the draft with the user's privileges, in a copy of the project. Only ever at the user's request. */
export async function runInEnvironment(
  given: Candidate,
  examples: Example[],
  files: ProjectFiles,
  signal: AbortSignal,
): Promise<EnvironmentReport> {
  const candidate = { ...given, source: anchored(given.source) };
  if (!candidate.source.trusted) return untested("Not run: the workspace is not trusted");
  return withCopy(
    candidate.source,
    files,
    () => true,
    async (copy) => {
      const job = { candidate, files, copy, signal };
      const reports = [await runExamples(job, examples), await runRelatedTests(job)].filter(
        (report) => !!report,
      );
      const verdict = (["failed", "passed"] as const).find((one) =>
        reports.some((report) => report.verdict === one),
      );
      const clean = (text: string): string => withoutSecrets(copy.tidy(text));
      return {
        verdict: verdict ?? "untested",
        summary: clean(reports.map(({ summary }) => summary.replace(/\.$/, "")).join(". ")),
        failures: reports.flatMap(({ failures }) => failures.slice(0, MAX_FAILURES)).map(clean),
      };
    },
  );
}
