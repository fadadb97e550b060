import type { CallReply, CallRequest, Raised } from "../../../sandbox/requests";

/** One example, as a harness reads it from standard input. Paths are those of the copy. */
export interface HarnessJob extends Pick<CallRequest, "setup" | "expression" | "expected"> {
  path: string;
  /** Python: the module's dotted name, and where imports start. */
  module?: string;
  roots?: string[];
  /** JavaScript: the project's files as CommonJS, each with the file behind each of its imports. */
  modules?: Record<string, { text: string; imports: Record<string, string> }>;
}

export type HarnessReply = CallReply | { status: "raised"; phase: "load"; error: Raised };
