/** A different year, month, weekday, hour and minute, so that an output that depends on the date shows it. */
const ROUND_MS = ((401 * 24 + 7) * 60 + 13) * 60_000 + 17_123;

const realNow = Date.now;
let offset = 0;
let slept = 0;
let consulted = false;
let startedAt = 0;
let pauses = { depth: 0, since: 0, total: 0 };

/** The interpreters' only source of time and chance. Sleeping moves it on at once. */
export const clock = {
  start(round: number, isClean: boolean): void {
    // A loaded module may hold a reading, and time must not run backwards from it.
    if (isClean) slept = 0;
    offset = round * ROUND_MS;
    consulted = false;
    startedAt = realNow();
    pauses = { depth: 0, since: 0, total: 0 };
  },
  now(): number {
    consulted = true;
    return realNow() + offset + slept;
  },
  random(): number {
    consulted = true;
    return Math.random();
  },
  advance: (ms: number): void => void (slept += Math.ceil(ms) || 0),
  wasConsulted: (): boolean => consulted,
  pause(): void {
    if (pauses.depth++ === 0) pauses.since = realNow();
  },
  resume(): void {
    if (--pauses.depth === 0) pauses.total += realNow() - pauses.since;
  },
  pausedShare(): number {
    const open = pauses.depth > 0 ? realNow() - pauses.since : 0;
    return (pauses.total + open) / (realNow() - startedAt + 1);
  },
};
