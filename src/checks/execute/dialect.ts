import type { Answerer } from "../../sandbox/sandbox";
import type { LoadRequest, Raised } from "../../sandbox/requests";
import type { Statement } from "./slice";

/** What running Python and running JavaScript do not share. Made for one source file. */
export interface Dialect {
  /** `names` are the top-level names that the calls mention. */
  program(statements: Statement[], names: string[]): Program;
  /** Turns a call's set-up and expression into what the interpreter runs. */
  call(setup: string, expression: string): { setup: string; expression: string };
  answer: Answerer;
}

export interface Program {
  load: Pick<LoadRequest, "path" | "module" | "chunks">;
  /** The line of the candidate's text. */
  lineOf(place: Raised["places"][number]): number | undefined;
}
