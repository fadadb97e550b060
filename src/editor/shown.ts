import { bestIteration } from "../engine/offer";
import type { Run } from "../engine/run";

/** Which iteration is on screen, and what may replace it. */
export type Shown =
  /** Only a draft that failed gives way, and never under the pointer. */
  | { mode: "following"; iteration?: number }
  /** The user chose it, so it stays. */
  | { mode: "picked"; iteration: number }
  /** The user asked for another draft, and wants to see what comes from the iteration `since` on. */
  | { mode: "awaiting"; iteration?: number; since: number };

export function nextShown(shown: Shown, run: Run, isPointedAt: boolean): Shown {
  if (shown.mode === "picked") return shown;
  // The first draft is worth reading while it is being checked.
  const first = run.iterations.findIndex(({ draft }) => draft);
  const best = bestIteration(run) ?? (first < 0 ? undefined : first);
  const failed = (index: number): boolean => run.iterations[index]?.review?.verdict === "failed";
  if (shown.mode === "following") {
    const givesWay = shown.iteration === undefined || (failed(shown.iteration) && !isPointedAt);
    return givesWay ? { mode: "following", iteration: best ?? shown.iteration } : shown;
  }
  const fresh = run.iterations.findIndex(
    ({ draft, review }, index) => index >= shown.since && draft && review && !failed(index),
  );
  if (fresh >= 0) return { mode: "following", iteration: fresh };
  if (run.status === "running") return { ...shown, iteration: shown.iteration ?? best };
  return nextShown({ mode: "following", iteration: shown.iteration }, run, false);
}
