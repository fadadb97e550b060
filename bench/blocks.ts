import { readFileSync } from "node:fs";

const TICK_MS = 2;

export interface LongestBlock {
  byClock: number;
  /** Without the time in which the thread was ready to run and other programs had every core. */
  lessWaiting: number;
}

/** Watches this thread's event loop, on Linux, until the function that it returns is called. */
export function watchBlocks(): () => LongestBlock {
  const now = (): { clock: number; waiting: number } => ({
    clock: performance.now(),
    waiting: Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[1]) / 1e6,
  });
  const longest = { byClock: 0, lessWaiting: 0 };
  let last = now();
  const timer = setInterval(() => {
    const tick = now();
    const gap = tick.clock - last.clock;
    longest.byClock = Math.max(longest.byClock, gap);
    longest.lessWaiting = Math.max(longest.lessWaiting, gap - (tick.waiting - last.waiting));
    last = tick;
  }, TICK_MS);
  return () => (clearInterval(timer), longest);
}
