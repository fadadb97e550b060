import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TOOLS, type Tool } from "./tools";

export interface Service {
  url: string;
  /** Ends the server and its children. That also happens when this process ends. */
  stop(): Promise<void>;
  exited: Promise<unknown>;
}

const START_SECONDS = 120;

/** Starts a server, with its output in `.tools/logs`, and waits until `url` answers. */
export async function startService(tool: Tool, args: string[], url: string): Promise<Service> {
  const name = path.parse(tool.command).name;
  const logFile = path.join(TOOLS, "logs", `${name}.log`);
  mkdirSync(path.dirname(logFile), { recursive: true });
  const log = openSync(logFile, "w");
  const child = spawn(tool.command, args, {
    env: { ...process.env, ...tool.env },
    stdio: ["ignore", log, log],
    // A process group of its own, because both Ollama and code-server fork children that outlive them.
    detached: process.platform !== "win32",
  });
  closeSync(log);
  await once(child, "spawn");
  const exited = once(child, "exit");

  const kill = (): void => killTree(Number(child.pid));
  const leave = (signal: NodeJS.Signals): void => process.exit(128 + os.constants.signals[signal]);
  process.on("exit", kill).on("SIGINT", leave).on("SIGTERM", leave).on("SIGHUP", leave);
  const stop = async (): Promise<void> => {
    process.off("exit", kill).off("SIGINT", leave).off("SIGTERM", leave).off("SIGHUP", leave);
    kill();
    await exited;
  };

  const deadline = Date.now() + START_SECONDS * 1000;
  while (!(await answers(url))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${name} did not start. Its output is in ${logFile}.`);
    }
    await sleep(100);
  }
  return { url, stop, exited };
}

export function answers(url: string): Promise<boolean> {
  return fetch(url, { method: "HEAD", redirect: "manual", signal: AbortSignal.timeout(2000) }).then(
    () => true,
    () => false,
  );
}

function killTree(pid: number): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}
