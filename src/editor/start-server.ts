import { spawn } from "node:child_process";
import os from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import which from "which";
import { Fault } from "../fault";
import type { Backend } from "./backend";
import { readHost } from "./settings";

const START_SECONDS = 30;

/** An editor that was started from the Dock does not have the shell's PATH. */
const MAC_APP = "/Applications/Ollama.app/Contents/Resources/ollama";

export function findOllama(): string | undefined {
  return which.sync("ollama", { nothrow: true }) ?? which.sync(MAC_APP, { nothrow: true }) ?? undefined;
}

/** Serves for as long as this window is open. A terminal would show it, but Restricted Mode allows none. */
export async function startOllama(backend: Backend): Promise<boolean> {
  const child = spawn(findOllama() ?? "ollama", ["serve"], {
    cwd: os.homedir(),
    env: { ...process.env, OLLAMA_HOST: readHost()?.url },
    stdio: ["ignore", "ignore", "pipe"],
    windowsHide: true,
  });
  process.once("exit", () => child.kill());
  let lastLine = "";
  let hasEnded = false;
  createInterface(child.stderr).on("line", (line) => (lastLine = line));
  child.on("error", ({ message }) => (lastLine = message)).on("close", () => (hasEnded = true));

  const server = await backend.server();
  const progress = { location: vscode.ProgressLocation.Notification, title: "Starting Ollama" };
  return vscode.window.withProgress(progress, async () => {
    const deadline = Date.now() + START_SECONDS * 1000;
    while (Date.now() < deadline && !hasEnded) {
      if (await backend.engine.listModels(server).catch(() => false)) return true;
      await sleep(250);
    }
    throw new Fault("server-down", `Ollama did not start. Run \`ollama serve\` in a terminal. ${lastLine}`);
  });
}
