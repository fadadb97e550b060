import type { Server } from "../../src/engine/ports/model";
import type { Run, Settings } from "../../src/engine/run";
import type { Task } from "../tasks/task";

export const SYSTEMS = ["redraft", "answered", "lean", "inline", "aider", "aider-tests", "textbook"] as const;
export type SystemName = (typeof SYSTEMS)[number];

/** Redraft's own. Every system uses it, because a change would reload the model on somebody's clock. */
export const CONTEXT_TOKENS = 4096;
/** Room for the new code in a baseline's reply, beyond the text that it has to copy. */
export const NEW_TOKENS = 448;
/** An attempt that takes longer is stopped, and judged on what it has by then. */
export const ATTEMPT_MS = 300_000;

export interface Setup {
  server: Server;
  settings: Settings;
}

export interface Attempt {
  /** The whole file as the system leaves it. */
  text: string;
  ms: number;
  /** Why the system stopped short. */
  error?: string;
  /** What a baseline's model wrote, or Aider's transcript. */
  transcript?: string;
  run?: Run;
  /** Until Redraft showed its first draft with a verdict. */
  firstCheckedMs?: number;
  /** Whether the simulated user had a question to answer. */
  answered?: boolean;
}

export interface System {
  /** Whether the system can take the task at all. */
  takes?(task: Task): boolean;
  /** Another system that makes the very same requests for this task, and whose result can be copied. */
  sameAs?(task: Task): SystemName | undefined;
  /** Start-up, which is left out of the time. It runs before the prompt cache is emptied. */
  prepare?(task: Task): Promise<void>;
  attempt(task: Task): Promise<Attempt>;
}

/** An estimate that errs high, so that prompts fit. Small models spend a token on every digit. */
export function tokensIn(text: string): number {
  return text.match(/[A-Za-z][a-z]{0,6}|\d|[^\w\s]{1,2}|_|\n|  +| (?=\d)/g)?.length ?? 0;
}

export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}
