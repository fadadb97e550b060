import { signal } from "./host";

interface Timer {
  due: number;
  every?: number;
  run(): void;
}

type Schedule = (run: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => object;

export const timers = new Map<number, Timer>();
let now = 0;
let lastId = 0;

/** Timers fire in order, but without the wait. False when there is none. */
export function fireNextTimer(): boolean {
  const [next] = [...timers].sort(([, a], [, b]) => a.due - b.due);
  if (!next) return false;
  const [id, timer] = next;
  signal("sleep", String(timer.due - now));
  now = timer.due;
  timers.delete(id);
  if (timer.every) timers.set(id, { ...timer, due: now + timer.every });
  timer.run();
  return true;
}

function scheduler(repeats: boolean): Schedule {
  return (run, delay, ...values) => {
    const id = ++lastId;
    const wait = Math.max(1, Number(delay) || 0);
    timers.set(id, { due: now + wait, every: repeats ? wait : undefined, run: () => run(...values) });
    // Serves as Node's object and as a browser's number.
    const handle: object = { ref: () => handle, unref: () => handle, [Symbol.toPrimitive]: () => id };
    return handle;
  };
}

const clear = (handle: unknown): void => void timers.delete(Number(handle));

export const timerFunctions = {
  setTimeout: scheduler(false),
  setInterval: scheduler(true),
  setImmediate: (run: () => void, ...values: unknown[]): object => scheduler(false)(run, 0, ...values),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};
