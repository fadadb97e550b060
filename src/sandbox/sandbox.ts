import { type LockedProcess, startProcess } from "./process";
import type { Runtime, Step, StepResult } from "./protocol";
import type { Answer, Question, Request } from "./requests";

/** One interpreter in a locked process, started on demand and again after it dies. */
export interface Sandbox {
  warm(): void;
  /** Gives `work` the interpreter to itself. Aborting rejects at once, and no further step starts. */
  use<T>(answer: Answerer, signal: AbortSignal, work: (run: RunStep) => Promise<T>): Promise<T>;
  dispose(): Promise<void>;
}

export type Answerer = (question: Question) => Promise<Answer>;
export type RunStep = (request: Request, step: Omit<Step, "request">) => Promise<StepResult>;

/** WebAssembly never gives memory back, so an unused process is ended. */
const IDLE_MS = 10 * 60_000;

export function createSandbox(runtime: Runtime): Sandbox {
  let current: LockedProcess | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let idle: NodeJS.Timeout | undefined;
  const disposal = new AbortController();

  function process(): LockedProcess {
    if (!current?.isAlive()) current = startProcess(runtime);
    clearTimeout(idle);
    idle = setTimeout(() => void current?.end(), IDLE_MS).unref();
    return current;
  }

  async function attempt<T>(
    answer: Answerer,
    signal: AbortSignal,
    work: (run: RunStep) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const locked = process();
    return work((request, step) => {
      signal.throwIfAborted();
      return locked.run({ ...step, request: JSON.stringify(request) }, async (question) =>
        JSON.stringify(await answer(JSON.parse(question) as Question)),
      );
    });
  }

  return {
    warm: () => void (disposal.signal.aborted || process()),
    use(answer, callerSignal, work) {
      const signal = AbortSignal.any([callerSignal, disposal.signal]);
      const turn = queue.then(() =>
        attempt(answer, signal, work).catch((error: unknown) => {
          if (current?.isAlive()) throw error;
          return attempt(answer, signal, work);
        }),
      );
      queue = turn.catch(() => undefined);
      return new Promise((resolve, reject) => {
        const abort = (): void => reject(signal.reason);
        signal.addEventListener("abort", abort);
        turn.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
        signal.throwIfAborted();
      });
    },
    async dispose() {
      disposal.abort();
      clearTimeout(idle);
      await current?.end();
    },
  };
}
