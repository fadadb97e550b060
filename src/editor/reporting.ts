import * as vscode from "vscode";
import { reportOf } from "../fault";

/** Does what the user asked for, or tells them why not. */
export async function reporting(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { cause, message } = reportOf(error);
    if (cause === "bad-input") return void vscode.window.showWarningMessage(plain(message));
    void vscode.window
      .showErrorMessage(plain(message), "Show Log")
      .then((chosen) => chosen && vscode.commands.executeCommand("redraft.showLog"));
  }
}

/** A notification turns `[text](target)` into a link, and a message may quote a server or a file name. */
export function plain(message: string): string {
  return message.replaceAll("](", "] (");
}
