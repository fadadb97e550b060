import type { LineRange } from "../../lines";
import type { Source } from "./project";

/** A file with a draft in place. With `text` equal to `source.text`, it stands for the user's own code. */
export interface Candidate {
  source: Source;
  text: string;
  /** Where the draft is in `text`. */
  lines: LineRange;
  /** The function that the draft defines or is part of. */
  callee?: Callee;
}

export interface Callee {
  name: string;
  /** The class of a method. */
  owner?: string;
}

/** Source code in the target's language. */
export interface Call {
  /** Statements that run first, in the same fresh namespace. */
  setup?: string;
  expression: string;
}

export type Expectation =
  /** An expression, or a value as the language prints it. Compared by value, and floats with tolerance. */
  | { kind: "value"; text: string; directives?: string[] }
  /** An error's type, with or without `: message`. Empty for any error. */
  | { kind: "raises"; text: string; directives?: string[] }
  /** The `changes` of an outcome that the user confirmed. */
  | { kind: "changes"; text: string };

/** Something that the user asserted about the target. A model never makes one. */
export interface Example extends Call {
  expected: Expectation;
  origin: "comment" | "instruction" | "confirmed" | "test";
}

export interface ReadExamples {
  examples: Example[];
  /** Lines that look like examples and could not be read. */
  unread: string[];
}

export interface Problem {
  kind: "syntax" | "unknown-name" | "type";
  /** The exact message of the tool that found it. */
  message: string;
  /** In the candidate's text, from 0. */
  line: number;
  /** The unknown name, or for an unknown member the type that lacks it. */
  symbol?: string;
}

export interface Inspection {
  /** Only those that the file did not have before. */
  problems: Problem[];
  /** What was checked, as words for a list: "syntax", "names", "types", "compiled with go". */
  checked: string[];
  /** What could not be checked, each a sentence with the reason. */
  skipped: string[];
}

export type Outcome =
  | {
      status: "returned";
      /** The value as the language would write it, shortened for display. */
      shown: string;
      /** The whole value as an expression, when it can be written as one. */
      literal?: string;
      /** Equal for equal behaviour: the value, what was printed, and the changes. */
      key: string;
      printed?: string;
      /** Arguments and fields that the call changed, such as `cart.items = ['pen']`. */
      changes?: string;
    }
  | {
      status: "raised";
      /** `Type: message`. */
      shown: string;
      errorType: string;
      /** The code raised it with a statement of its own. */
      deliberate: boolean;
      /** In the candidate's text, from 0. */
      line?: number;
    }
  /** Out of time, memory or output. */
  | { status: "runaway"; shown: string }
  /** Says nothing of the draft: the sandbox lacks something, two runs differed, or the call itself is broken. */
  | { status: "unjudged"; shown: string; isBadInput?: true };

export interface Trial {
  outcome: Outcome;
  /** Set only for a call with an expectation whose outcome could be judged. */
  holds?: boolean;
}

export type Execution = { ran: true; trials: Trial[] } | { ran: false; reason: string };

/** What the project's own interpreter and tests made of a draft. */
export interface EnvironmentReport {
  /** `passed` needs examples that held, or tests that pass now and fail when the target is broken. */
  verdict: "passed" | "untested" | "failed";
  summary: string;
  /** Short messages that a model can repair from. */
  failures: string[];
}

export interface Checks {
  /** Starts whatever the first check of this file would wait for. */
  warm(source: Source): void;
  /** The examples about `callee` in a comment or an instruction. `text` may still have its comment markers. */
  readExamples(
    source: Source,
    text: string,
    callee: Callee,
    origin: Example["origin"],
  ): Promise<ReadExamples>;
  /** Doc comment lines that `readExamples` reads back. `raw` leaves backslashes as they are. */
  writeExamples(language: string, examples: Example[], raw: boolean): string[];
  /** Syntax, names and types, without running anything. */
  inspect(candidate: Candidate, signal: AbortSignal): Promise<Inspection>;
  /** One trial for each call, in order. `ran` is false when the target cannot run here at all. */
  execute(candidate: Candidate, calls: (Call | Example)[], signal: AbortSignal): Promise<Execution>;
  /** A few calls made from the parameters' types. None when the types do not say enough. */
  inventCalls(candidate: Candidate): Promise<Call[]>;
  /** Runs the draft with the user's privileges, so only ever at the user's request. */
  runInEnvironment(
    candidate: Candidate,
    examples: Example[],
    signal: AbortSignal,
  ): Promise<EnvironmentReport>;
}
