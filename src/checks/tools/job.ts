import type { Candidate, EnvironmentReport } from "../../engine/ports/checks";
import type { ProjectFiles } from "../../project/files";
import type { Copy } from "./copy";

/** One run in the user's environment. */
export interface Job {
  candidate: Candidate;
  files: ProjectFiles;
  copy: Copy;
  signal: AbortSignal;
}

export function untested(summary: string): EnvironmentReport {
  return { verdict: "untested", summary, failures: [] };
}
