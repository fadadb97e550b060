import { LRUCache } from "lru-cache";
import type { Signal, Step, StepResult } from "../protocol";
import { clock } from "./clock";

/** The realm's face to the process around it. */
export interface Entry {
  /** A JSON list of the files to copy in. */
  assets(): string;
  allocate(name: string, length: number): Uint8Array;
  boot(ask: (question: string) => string): Promise<void>;
  prepare(step: string): void;
  /** A `StepResult`, as JSON. */
  run(): string;
  /** An `Interruption`, as JSON. */
  recover(): Promise<string>;
}

export interface Interruption {
  excuse: string;
  /** How much of the step's time was the sandbox's own. */
  pausedShare: number;
}

export interface Interpreter {
  /** The part of its memory that is in use. Together with the stack pointer, that is all of its state. */
  used(): Uint8Array;
  memory(): Uint8Array;
  /** Takes the request, and signals a reply. */
  serve(): void;
  /** Puts the stack pointer back after `serve` was cut short. */
  unwind(): void | Promise<void>;
}

export type Host = (signal: Signal, text: string) => string;

export const assets = new Map<string, Uint8Array<ArrayBuffer>>();

export function installEntry(names: string[], start: (host: Host) => Promise<Interpreter>): void {
  const compiled = new LRUCache<string, string>({
    maxSize: 64e6,
    sizeCalculation: (text) => text.length + 1,
  });
  const snapshots = { clean: createSnapshot(), kept: createSnapshot() };
  let interpreter: Interpreter;
  let askParent: (question: string) => string;
  let step: Step;
  let said = { reply: "", excuse: "" };

  const signals: Record<Signal, (text: string) => unknown> = {
    request: () => step.request,
    round: () => String(step.round),
    reply: (text) => (said.reply = text),
    excuse: (text) => (said.excuse = text),
    question: (text) => askParent(text),
    chance: () => String(clock.random()),
    sleep: (text) => clock.advance(Number(text)),
    pause: clock.pause,
    resume: clock.resume,
    recall: (key) => compiled.get(key),
    remember: (text) => compiled.set(text.slice(0, text.indexOf(" ")), text.slice(text.indexOf(" ") + 1)),
  };

  const host: Host = (signal, text) => {
    try {
      const answer = signals[signal](String(text));
      return typeof answer === "string" ? answer : "";
    } catch {
      // The error may be the outer process's, and none of its objects may get in.
      return "";
    }
  };

  function run(): StepResult {
    try {
      interpreter.serve();
      if (!said.reply) throw new Error("the interpreter gave no reply");
    } catch (error) {
      return { ended: "trapped", error: error instanceof Error ? error.message : "the interpreter exited" };
    }
    if (step.keep) snapshots.kept.take(interpreter);
    return { ended: "replied", reply: said.reply, varies: clock.wasConsulted() };
  }

  const entry: Entry = {
    assets: () => JSON.stringify(names),
    allocate(name, length) {
      const bytes = new Uint8Array(length);
      assets.set(name, bytes);
      return bytes;
    },
    async boot(ask) {
      askParent = ask;
      interpreter = await start(host);
      assets.clear();
      snapshots.clean.take(interpreter);
    },
    prepare(text) {
      step = JSON.parse(text) as Step;
      said = { reply: "", excuse: "" };
      snapshots[step.from].restore(interpreter);
      clock.start(step.round, step.from === "clean");
    },
    run: () => JSON.stringify(run()),
    async recover() {
      await interpreter.unwind();
      return JSON.stringify({ excuse: said.excuse, pausedShare: clock.pausedShare() } satisfies Interruption);
    },
  };
  Object.assign(globalThis, { entry });
}

function createSnapshot(): Record<"take" | "restore", (interpreter: Interpreter) => void> {
  let store = new Uint8Array();
  let length = 0;
  return {
    take(interpreter) {
      const used = interpreter.used();
      // Fresh pages cost more than the copy does.
      if (used.length > store.length) store = new Uint8Array(Math.ceil(used.length * 1.25));
      store.set(used);
      length = used.length;
    },
    restore: (interpreter) => interpreter.memory().set(store.subarray(0, length)),
  };
}
