import type { LineEdit, LineRange } from "../lines";
import type { Server } from "./ports/model";
import type { Source } from "./ports/project";
import type { Decision, Draft, Run, Settings, Target } from "./run";

export interface Request {
  /** The text may be as it was saved. */
  source: Source;
  /** An empty range is a bare cursor on the line `start`. */
  selection: LineRange;
  instruction: string;
  settings: Settings;
}

/** What is happening right now. Unlike a `Run`, it is never stored. */
export interface Activity {
  node: "generate" | "review" | "improve" | "plan" | "lookup" | "environment";
  /** "Drafting", "Running 3 examples". */
  label: string;
  /** The code so far, while a draft streams. */
  text?: string;
}

export interface Listener {
  /** After each step. */
  onRun(run: Run): void;
  onActivity(runId: string, activity: Activity): void;
}

/** Arguments and results are plain data, so the engine can sit behind a thread boundary. */
export interface Engine {
  /** Throws a `Fault` when there is nothing to work on, or the input is past a limit. */
  locate(source: Source, selection: LineRange): Promise<Target>;
  /** The file's stubs, callees first. */
  listStubs(source: Source): Promise<Target[]>;
  /** A new run, with its target, context and examples. It calls no model, and throws as `locate` does. */
  open(request: Request): Promise<Run>;
  /** Loads the model, has it read the request's context, and starts the sandbox. Never throws. */
  warm(request: Request, server: Server): Promise<void>;
  /**
   * Runs the graph until it needs the user. A call for a run that is under way aborts it, and goes on from
   * its latest state. A fault comes back inside the run. It throws a `Fault` only for a decision that
   * cannot be applied, such as an edit outside the target.
   */
  advance(run: Run, server: Server, decision?: Decision): Promise<Run>;
  /** Closes the connection. The pending `advance` resolves with what there is. */
  stop(runId: string): Promise<void>;
  /** The edits, in order, that put a draft at `lines` of a text that may have changed since the run began. */
  place(source: Source, lines: LineRange, draft: Draft): Promise<LineEdit[]>;
  workflow(): Promise<{ mermaid: string; text: string }>;
}
