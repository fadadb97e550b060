import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import which from "which";
import type { Backend } from "./backend";
import { readHost } from "./settings";

const START_SECONDS = 30;

/** An editor that was started from the Dock does not have the shell's PATH. */
const MAC_APP = "/Applications/Ollama.app/Contents/Resources/ollama";

export function findOllama(): string | undefined {
  return which.sync("ollama", { nothrow: true }) ?? which.sync(MAC_APP, { nothrow: true }) ?? undefined;
}

/** Serves in a terminal, where the user can see it and end it. Resolves to whether the server came up. */
export async function startOllama(backend: Backend): Promise<boolean> {
  const terminal = vscode.window.createTerminal({
    name: "Ollama",
    shellPath: findOllama(),
    shellArgs: ["serve"],
    env: { OLLAMA_HOST: readHost()?.url },
  });
  const server = await backend.server();
  const progress = { location: vscode.ProgressLocation.Notification, title: "Starting Ollama" };
  return vscode.window.withProgress(progress, async () => {
    const deadline = Date.now() + START_SECONDS * 1000;
    while (Date.now() < deadline && !terminal.exitStatus) {
      if (await backend.engine.listModels(server).catch(() => false)) return true;
      await sleep(250);
    }
    if (!terminal.exitStatus) terminal.show(true);
    return false;
  });
}
