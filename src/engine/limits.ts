import { Fault } from "../fault";
import type { Settings } from "./run";

export const MAX_FILE_CHARACTERS = 2_000_000;
/** A target is read and then written again, and both must fit in the model's 4,096 tokens. */
export const MAX_TARGET_CHARACTERS = 8_000;
export const MAX_WORDS_CHARACTERS = 4_000;
export const MAX_REPLY_TOKENS = 2_048;
export const MAX_ITERATIONS = 50;

export function refuseOver(limit: number, what: string, text: string, advice: string): void {
  if (text.length <= limit) return;
  const [length, most] = [text.length, limit].map((count) => count.toLocaleString("en"));
  throw new Fault("bad-input", `${what} has ${length} characters, and the limit is ${most}. ${advice}`);
}

export function refuseBadSettings({ maxIterations, scoreThreshold }: Settings): void {
  if (!Number.isInteger(maxIterations) || maxIterations < 1 || maxIterations > MAX_ITERATIONS) {
    throw new Fault("bad-input", `The iteration cap must be a whole number from 1 to ${MAX_ITERATIONS}.`);
  }
  if (!(scoreThreshold >= 0 && scoreThreshold <= 100)) {
    throw new Fault("bad-input", "The score threshold must be from 0 to 100.");
  }
}
