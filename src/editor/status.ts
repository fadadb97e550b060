import * as vscode from "vscode";
import type { Sessions } from "./sessions";
import { readHost, readSettings } from "./settings";

/** Keeps the status bar item, and the context keys of the menus and the walkthrough, up to date. */
export function showStatus(sessions: Sessions): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("model", vscode.StatusBarAlignment.Right);
  item.name = "Redraft";
  item.command = "redraft.chooseModel";
  let lastUsed = "";
  const keys = new Map<string, boolean>();

  const update = (): void => {
    const { all, current } = sessions;
    const fault = current?.run.fault;
    const running = all.some((session) => session.isRunning);
    lastUsed = current?.run.settings.model || lastUsed;
    const model = readSettings().model || lastUsed;
    const [icon, state] = running
      ? ["loading~spin", "working"]
      : fault
        ? ["warning", fault.message]
        : ["beaker", "idle"];
    item.text = `$(${icon}) ${model || "Redraft"}`;
    item.tooltip = `Redraft: ${state}\n${model || "No model chosen yet"}, at ${readHost()?.url ?? "an unreadable address"}`;
    item.accessibilityInformation = { label: `${item.tooltip}. Choose model`, role: "button" };
    item.backgroundColor = fault && new vscode.ThemeColor("statusBarItem.warningBackground");
    for (const [key, value] of Object.entries({
      hasRun: all.length > 0,
      running,
    })) {
      if (keys.get(key) !== value) void vscode.commands.executeCommand("setContext", `redraft.${key}`, value);
      keys.set(key, value);
    }
  };
  update();
  item.show();
  return vscode.Disposable.from(item, sessions.changes.event(update));
}
