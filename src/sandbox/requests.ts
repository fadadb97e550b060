/** What both interpreters are asked, and what they reply. */

import type { Problem } from "../engine/ports/checks";

export type Request = LoadRequest | CallRequest | InspectRequest;

export interface LoadRequest {
  action: "load";
  path: string;
  /** Python: the dotted name of the module. */
  module?: string;
  /** Python loads and caches each statement by itself. JavaScript has one chunk, a CommonJS module. */
  chunks: Chunk[];
  /** The chunks hold every definition of the file, so other modules may import it. */
  whole: boolean;
  /** Top-level names without which no call can run. */
  needs: string[];
}

export interface Chunk {
  /** From 0. */
  line: number;
  text: string;
}

/** How any request can end. */
export type Setback =
  /** Another module imports the target's. */
  | { status: "needs-whole" }
  | { status: "lacks"; reason: string }
  | { status: "exhausted"; resource: "time" | "stack" | "memory" | "output" | "promise" };

export type LoadReply = { status: "loaded" } | { status: "raised"; error: Raised } | Setback;

export interface CallRequest {
  action: "call";
  setup: string;
  /** With `__watch__(label, value)` around each argument and the receiver. */
  expression: string;
  watches: number;
  expected?: { text: string; directives: string[] };
}

export type CallReply =
  | {
      status: "returned";
      /** In full, as the language would write it. */
      text: string;
      isLiteral: boolean;
      /** Equal for equal values. */
      key: string;
      printed: string;
      changes: string[];
      /** Missing when there is no expected value, or it cannot be understood. */
      matches?: boolean | null;
    }
  | { status: "raised"; phase: "setup" | "arguments" | "call"; error: Raised }
  | Setback;

export interface Raised {
  /** The error's class, then its ancestors. */
  types: string[];
  message: string;
  deliberate: boolean;
  /** The stack's places in the loaded chunks, innermost first, from 0. */
  places: { line: number; column: number }[];
  /** The stack holds code other than the call's own. */
  entered: boolean;
}

export interface InspectRequest {
  action: "inspect";
  path: string;
  module: string;
  text: string;
  /** Only problems in these lines are of interest, unless the text does not compile. */
  start: number;
  end: number;
  /** Names that functions left out of `text` declare global. */
  globals: string[];
  /** The minor version of the project's Python 3. */
  minor?: number;
}

export type InspectReply =
  { status: "inspected"; problems: (Problem & { attribute?: string })[]; skipped: string[] } | Setback;

/** Asks for a module. `from` is the importing file, or for Python the folder of the parent package, if any. */
export interface Question {
  module: string;
  from: string;
}

/** `folder` is set for a Python package. */
export type Answer = { path: string; text: string; folder?: string } | null;

export const OUTPUT_LIMIT = 100_000;
