/** What crosses the pipe to the locked process: one JSON value a line. */

export type Runtime = "python" | "javascript";

/** One request to the interpreter. Its memory is put back to a snapshot first, so no step sees another. */
export interface Step {
  /** `clean` is the interpreter as it booted; `kept` is what the last step with `keep` left. */
  from: "clean" | "kept";
  keep?: boolean;
  /** A `Request`, as JSON. */
  request: string;
  /** Of processor time. */
  limitMs: number;
  /** Each round has its own random numbers and its own date. */
  round: number;
}

export type StepResult =
  /** `varies`: it read the clock or drew a random number. */
  | { ended: "replied"; reply: string; varies: boolean }
  | { ended: "timed-out" }
  /** Cut short for a reason that says nothing of the draft. */
  | { ended: "excused"; reason: string }
  /** The interpreter itself failed, as it does when the machine's stack runs out. */
  | { ended: "trapped"; error: string };

/** The parent answers a question with a JSON string. */
export type FromChild = { question: string } | { result: StepResult };

/** What an interpreter can say to the realm around it. Both ways, only strings cross. */
export type Signal =
  | "request"
  | "round"
  | "reply"
  /** Passes a `Question` to the parent. */
  | "question"
  /** The draft met something that the sandbox lacks, so a time-out is not its fault. */
  | "excuse"
  | "chance"
  /** Moves the clock on by some milliseconds. */
  | "sleep"
  /** Time between these is the sandbox's own. */
  | "pause"
  | "resume"
  /** A cache of compiled code that outlives snapshots. `remember` takes `key value`. */
  | "recall"
  | "remember";

export const MEMORY_LIMIT_MB = 256;
export const WASM_PAGES_PER_MB = 16;

/** A step that was starved of processor time, or busy importing, runs again with these multiples of its limit. */
export const PATIENCE = [1, 3, 9];
