import type { FaultReport } from "../fault";
import type { LineRange } from "../lines";
import type { Call, Callee, EnvironmentReport, Example, Expectation, Outcome, Trial } from "./ports/checks";
import type { Usage } from "./ports/model";
import type { Lookup, Snippet, Source } from "./ports/project";

export const RUN_VERSION = 1;

/** Plain JSON: the graph's state, the panel's snapshot, the terminal's output and the stored record. */
export interface Run {
  version: typeof RUN_VERSION;
  id: string;
  startedAt: string;
  source: Source;
  target: Target;
  instruction: string;
  settings: Settings;
  /** Everything that the model is shown besides the target and the look-ups. */
  context: Snippet[];
  lookups: LookupStep[];
  examples: Example[];
  unreadExamples: string[];
  /** Inputs with no expected value, on which drafts are shown and compared. Undefined until made. */
  probes?: Call[];
  /** What the user's own code does on each probe and example, when existing code is rewritten. */
  original?: { probes: Outcome[]; examples: Trial[] };
  feedback: string[];
  /** The fingerprint of the code that the user last asked to have changed. */
  unchanged?: string;
  iterations: Iteration[];
  round: Round;
  /** Where the graph goes next, and so where a retry or a reload takes up. */
  next: Step;
  status: "running" | "waiting" | "accepted" | "discarded";
  stopReason?: StopReason;
  fault?: FaultReport;
  /** The user's feedback and one of the examples cannot both hold. */
  conflict?: { example: number; feedback: string };
}

export interface Settings {
  model: string;
  /** Empty for the same as `model`. */
  reviewerModel: string;
  maxIterations: number;
  scoreThreshold: number;
  seed: number;
}

export interface Target {
  /**
   * `stub`: a function that lacks its body. `function`: one to rewrite. `comment`: asks for a function
   * below it. `statements`: a comment in a body, which asks for statements below it. `code`: anything else.
   */
  kind: "stub" | "function" | "comment" | "statements" | "code";
  lines: LineRange;
  /** The function that the target is or lies in. For a comment, the one that it names, if any. */
  callee?: Callee;
  /** Missing for plain text. */
  importSlot?: ImportSlot;
}

/** Where new imports go. */
export interface ImportSlot {
  line: number;
  /** `group` is inside Go's parentheses. The others are for a file with no import yet, and add a blank line. */
  kind: "beside" | "group" | "top" | "after-preamble";
}

export interface Round {
  /** The index of its first iteration. */
  start: number;
  /** The iteration that the user's feedback was about. */
  feedbackOn?: number;
}

export type Step =
  | { node: "generate" }
  | { node: "review" }
  | { node: "improve"; iteration: number }
  | { node: "plan"; iteration: number }
  | { node: "lookup"; iteration: number; lookup: Lookup }
  | { node: "environment"; iteration: number }
  | { node: "decide" };

export type StopReason = "good" | "nothing-to-ask" | "cap" | "no-progress" | "conflict" | "stopped" | "fault";

export interface LookupStep extends Lookup {
  /** The iteration whose review led to it. */
  iteration: number;
  found: Snippet[];
}

export interface Iteration {
  origin: "first" | "sample" | "repair" | "improvement" | "feedback" | "edited";
  /** The iteration that this one revises. */
  parent?: number;
  /** Missing when the reply held no usable code. The review then says why. */
  draft?: Draft;
  /** Unified, against the original. */
  diff: string;
  /** Missing until the checks have run. */
  review?: Review;
  /** Why the loop went on or stopped after this iteration, as a sentence. */
  then?: string;
  elapsedMs: number;
  /** One entry for each request to the model. */
  usage: Usage[];
}

export interface Draft {
  /** The lines that replace the target. */
  code: string;
  /** Import statements that the file lacks. */
  imports: string[];
  callee?: Callee;
  /** Equal for drafts that differ only in layout. */
  fingerprint: string;
}

export type Verdict = "passed" | "untested" | "failed";

export interface Review {
  verdict: Verdict;
  /** "Passed 3 of 3 examples", "Not run: …". */
  summary: string;
  /** What was checked without running the draft, such as "syntax" and "types". */
  checked: string[];
  /** What was not checked, each a sentence with the reason. */
  skipped: string[];
  /** Why the draft failed, which decides where the loop goes. */
  failure?: "no-code" | "syntax" | "unknown-name" | "type" | "crash" | "wrong-output" | "changed-behaviour";
  findings: Finding[];
  /** In the order of `Run.examples`. Empty when the draft did not run. */
  examples: Trial[];
  /** In the order of `Run.probes`. Empty when the draft did not run. */
  probes: Outcome[];
  /** The model's score from 0 to 100, when it gave one. */
  score?: number;
  /** The model is reviewing this draft. False once it has, even if its answer could not be read. */
  awaitsOpinion?: boolean;
  /** The examples have changed or the inputs are not made yet, so the draft is to be checked again. */
  stale?: boolean;
  environment?: EnvironmentReport;
  /** The earlier iteration with the same tokens, whose review this is. */
  sameAs?: number;
}

export const FINDING_CATEGORIES = ["correctness", "edge case", "API use", "clarity", "format"] as const;

export interface Finding {
  /** A check's finding is a fact, and the model's is an opinion. */
  by: "check" | "model";
  category: (typeof FINDING_CATEGORIES)[number];
  message: string;
  /** In the draft's code, from 1. */
  line: number;
  /** A name worth looking up in the project. */
  symbol?: string;
  dismissed?: boolean;
}

/** What the user can do with a run. `iteration` is the one on screen. */
export type Decision =
  | { kind: "accept"; iteration: number }
  | { kind: "discard" }
  /** After a fault or Stop, goes on from the last step. Otherwise starts a new round of fresh samples. */
  | { kind: "retry"; settings?: Settings }
  | { kind: "feedback"; iteration: number; text: string }
  /** Confirms or corrects a row, or answers the question. Replaces any example with the same call. */
  | { kind: "example"; call: Call; expected: Expectation }
  /** Settles a conflict, or an example that looks like the mistake. */
  | { kind: "drop-example"; example: number }
  /** Settles a conflict the other way. */
  | { kind: "drop-feedback" }
  /** `text` is the whole file as the user changed it, by typing in the diff or by dropping a hunk. */
  | { kind: "edit"; iteration: number; text: string }
  /** Makes a draft whose doc comment holds the confirmed examples. */
  | { kind: "document-examples"; iteration: number }
  | { kind: "apply-finding" | "dismiss-finding"; iteration: number; finding: number }
  | { kind: "run-in-environment"; iteration: number };
