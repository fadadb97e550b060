import { randomInt } from "node:crypto";
import * as vscode from "vscode";
import { MAX_ITERATIONS } from "../engine/limits";
import type { Server } from "../engine/ports/model";
import type { Settings } from "../engine/run";
import { type Host, resolveHost } from "../model/host";

/** `model` is empty until the user chooses one. */
export function readSettings(uri?: vscode.Uri): Settings {
  const section = vscode.workspace.getConfiguration("redraft", uri);
  // The editor only warns of a value that is outside a setting's range.
  const number = (name: string, min: number, max: number): number => {
    const value = section.get(name);
    const usable = typeof value === "number" ? value : Number(section.inspect(name)?.defaultValue);
    return Math.min(Math.max(Math.round(usable), min), max);
  };
  return {
    model: text("model"),
    reviewerModel: text("reviewerModel"),
    maxIterations: number("maxIterations", 1, MAX_ITERATIONS),
    scoreThreshold: number("scoreThreshold", 0, 100),
    seed: randomInt(2 ** 30),
  };
}

export function readAddress(): Omit<Server, "apiKey"> {
  return { host: text("host"), protocol: text("protocol") === "openai" ? "openai" : "ollama" };
}

/** Undefined for a setting that is no address. A request then says what is wrong with it. */
export function readHost(): Host | undefined {
  const { host, protocol } = readAddress();
  try {
    return resolveHost(host, protocol);
  } catch {
    return undefined;
  }
}

/** Writes to the workspace's settings only where they already decide the value. */
export async function writeSetting(name: "host" | "model", value: string): Promise<void> {
  const section = vscode.workspace.getConfiguration("redraft");
  await section.update(name, value, section.inspect(name)?.workspaceValue === undefined);
}

function text(name: string): string {
  return String(vscode.workspace.getConfiguration("redraft").get(name) ?? "").trim();
}
