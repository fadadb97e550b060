import * as vscode from "vscode";
import type { Server } from "../engine/ports/model";
import { reportOf } from "../fault";
import { resolveHost } from "../model/host";
import { readAddress, writeSetting } from "./settings";

export async function readServer(secrets: vscode.SecretStorage): Promise<Server> {
  return { ...readAddress(), apiKey: await secrets.get(secretName()) };
}

/** Resolves to whether anything changed. */
export async function askForKey(secrets: vscode.SecretStorage): Promise<boolean> {
  const name = secretName();
  const key = await vscode.window.showInputBox({
    title: name,
    prompt: "It is sent to this server only. Leave it empty to forget the key",
    password: true,
    ignoreFocusOut: true,
  });
  if (key === undefined) return false;
  await (key ? secrets.store(name, key) : secrets.delete(name));
  return true;
}

export async function askForHost(): Promise<boolean> {
  const { host, protocol } = readAddress();
  const value = await vscode.window.showInputBox({
    title: "Model Server",
    prompt: "Your code is sent there. Leave it empty for Ollama on this machine",
    placeHolder: "localhost:11434",
    value: host,
    ignoreFocusOut: true,
    validateInput(written) {
      try {
        return void resolveHost(written, protocol);
      } catch (error) {
        return reportOf(error).message;
      }
    },
  });
  if (value !== undefined) await writeSetting("host", value.trim());
  return value !== undefined;
}

/** A key belongs to one address, so a change of host never sends it elsewhere. */
function secretName(): string {
  const { host, protocol } = readAddress();
  return `API key for ${resolveHost(host, protocol).url}`;
}
