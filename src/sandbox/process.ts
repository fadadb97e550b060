import { spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import type { Socket } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { assetPath } from "../assets";
import { Fault } from "../fault";
import {
  type FromChild,
  MEMORY_LIMIT_MB,
  PATIENCE,
  type Runtime,
  type Step,
  type StepResult,
  WASM_PAGES_PER_MB,
} from "./protocol";

export interface LockedProcess {
  isAlive(): boolean;
  /** Rejects with a `sandbox-crashed` fault when the process dies or hangs. One step at a time. */
  run(step: Step, answer: (question: string) => Promise<string>): Promise<StepResult>;
  end(): Promise<void>;
}

/** On top of a step's own limits, and enough to boot on a busy machine. */
const GRACE_MS = 60_000;

export function startProcess(runtime: Runtime): LockedProcess {
  const folder = assetPath("sandbox");
  // The permission model compares real paths.
  const real = existsSync(folder) ? realpathSync(folder) : folder;
  const child = spawn(process.execPath, [...lockFlags(real), path.join(real, "child.js"), runtime], {
    // In an editor the executable is Electron. The child deletes this variable.
    env: { ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
  });
  // The watchdog keeps the parent alive during a step. An idle child does not, and ends when its input closes.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();

  let alive = true;
  let complaint = "";
  child.stderr.on("data", (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-4000)));
  // A broken pipe is reported by `close`.
  child.stdin.on("error", () => undefined);
  const closed = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) =>
      resolve(signal ?? (complaint.trim().split("\n").at(-1) || `exit ${code}`)),
    );
  }).finally(() => (alive = false));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  // The leading line end parts a message from one that a time-out left half read.
  const send = (message: Step | string): boolean => child.stdin.write(`\n${JSON.stringify(message)}\n`);

  async function end(): Promise<void> {
    alive = false;
    for (const handle of [child, child.stdout, child.stderr]) (handle as Socket).ref();
    child.kill("SIGKILL");
    await closed;
  }

  async function run(step: Step, answer: (question: string) => Promise<string>): Promise<StepResult> {
    const watchdog = setTimeout(
      end,
      GRACE_MS + PATIENCE.reduce((sum, times) => sum + times * step.limitMs, 0),
    );
    try {
      send(step);
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const message = JSON.parse(line.value) as FromChild;
        if ("result" in message) return message.result;
        send(await answer(message.question));
      }
      throw new Error(await closed);
    } catch (error) {
      await end();
      const cause = error instanceof Error ? error.message : String(error);
      throw new Fault(
        "sandbox-crashed",
        `The sandbox that runs drafts crashed (${cause}). Retry to restart it.`,
      );
    } finally {
      clearTimeout(watchdog);
    }
  }

  return { isAlive: () => alive, run, end };
}

function lockFlags(folder: string): string[] {
  return [
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    `--allow-fs-read=${path.join(folder, "*")}`,
    "--disallow-code-generation-from-strings",
    "--no-warnings",
    `--wasm-max-mem-pages=${MEMORY_LIMIT_MB * WASM_PAGES_PER_MB}`,
    "--max-old-space-size=512",
    // In KB, of the 8 MB that the system gives. Drafts can then recurse as deeply as they can in Node.
    "--stack-size=6000",
  ];
}
