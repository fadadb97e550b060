import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Run } from "../../src/engine/run";
import type { Exports } from "../../src/extension";
import { type MockScript, type MockServer, startMockServer } from "../support/mock-server";

export const command = vscode.commands.executeCommand;

export function runs(): Run[] {
  return vscode.extensions.getExtension<Exports>("redraft.redraft")?.exports.runs() ?? [];
}

/** Starts the extension, and a scripted server at the address in its settings. */
export async function serve(script: MockScript): Promise<MockServer> {
  await vscode.extensions.getExtension("redraft.redraft")?.activate();
  const { port } = new URL(`http://${vscode.workspace.getConfiguration("redraft").get("host")}`);
  return startMockServer(Object.assign(script, { port: Number(port) }));
}

export async function until<T>(probe: () => T | PromiseLike<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + 60_000;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`Never came true: ${probe}`);
}

export function inWorkspace(name: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, name);
}

export async function openFile(name: string, text: string): Promise<vscode.TextEditor> {
  await vscode.workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return vscode.window.showTextDocument(inWorkspace(name), { viewColumn: vscode.ViewColumn.One });
}

/** Refines at a cursor, and waits until the loop needs the user. */
export async function refine(editor: vscode.TextEditor, line = 0): Promise<Run> {
  editor.selection = new vscode.Selection(line, 0, line, 0);
  await command("redraft.refineSelection");
  return settled();
}

export function settled(): Promise<Run> {
  return until(() => (runs().every(({ status }) => status === "waiting") ? runs().at(-1) : undefined));
}

export async function insert(uri: vscode.Uri, line: number, column: number, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(uri, new vscode.Position(line, column), text);
  await vscode.workspace.applyEdit(edit);
}
