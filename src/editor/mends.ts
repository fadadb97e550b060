import * as vscode from "vscode";
import type { Settings } from "../engine/run";
import type { FaultReport } from "../fault";
import { recommendedModel } from "../model/choice";
import type { Mend } from "../webview/protocol";
import type { Backend } from "./backend";
import { chooseModel, gigabytes, pullModel } from "./models";
import { findOllama, startOllama } from "./start-server";
import { plain } from "./reporting";
import { askForHost, askForKey } from "./server";
import { readAddress, readHost } from "./settings";

const HOST: Mend = { action: "host", label: "Change Host…" };
const MODEL: Mend = { action: "model", label: "Choose Model…" };
const LOG: Mend = { action: "log", label: "Show Log" };
const REVEAL: Mend = { action: "reveal", label: "Change Selection" };

/** The buttons beside a fault's Retry, the likeliest first. */
export function mendsFor({ cause }: FaultReport, { model }: Settings): Mend[] {
  const isOllama = readAddress().protocol === "ollama";
  switch (cause) {
    case "server-down":
      if (!isOllama || !readHost()?.isLocal) return [HOST];
      return [
        findOllama()
          ? { action: "start", label: "Start Ollama" }
          : { action: "download", label: "Get Ollama" },
        HOST,
      ];
    case "not-a-model-server":
      return [HOST];
    case "unauthorized":
      return [{ action: "key", label: "Set API Key…" }, HOST];
    case "model-missing": {
      const { name, bytes } = recommendedModel();
      const label = model ? "Download Model" : `Download ${name} (${gigabytes(bytes)})`;
      return isOllama ? [{ action: "pull", label }, MODEL] : [MODEL];
    }
    case "cloud-model":
    case "out-of-memory":
      return [MODEL];
    case "server-busy":
    case "server-error":
    case "stream-broken":
      return [MODEL, LOG];
    case "prompt-too-long":
      return [REVEAL, MODEL];
    case "bad-input":
      return [readHost() ? REVEAL : HOST];
    case "sandbox-crashed":
    case "internal":
      return [LOG];
  }
}

/** Resolves to whether a retry now stands a chance. */
export async function mend(backend: Backend, action: Mend["action"], settings: Settings): Promise<boolean> {
  switch (action) {
    case "start":
      return startOllama(backend);
    case "host":
      return askForHost();
    case "key":
      return askForKey(backend.secrets);
    case "model":
      return chooseModel(backend, (fault) => offerMends(backend, fault, settings));
    case "pull":
      return pullModel(backend, await missingModel(backend, settings));
    case "download":
      await vscode.env.openExternal(vscode.Uri.parse("https://ollama.com/download"));
      return false;
    case "log":
      backend.log.show();
      return false;
    case "reveal":
      return false;
  }
}

/** For a fault that belongs to no run, and so has no panel to show it. */
async function offerMends(backend: Backend, fault: FaultReport, settings: Settings): Promise<boolean> {
  const buttons = mendsFor(fault, settings).map(({ action, label }) => ({ action, title: label }));
  const chosen = await vscode.window.showErrorMessage(plain(fault.message), ...buttons);
  return chosen !== undefined && mend(backend, chosen.action, settings);
}

async function missingModel(backend: Backend, { model, reviewerModel }: Settings): Promise<string> {
  const installed = await backend.engine.listModels(await backend.server());
  const hasModel = installed.some(({ name }) => name === model || name === `${model}:latest`);
  return (hasModel && reviewerModel) || model || recommendedModel().name;
}
