import * as vscode from "vscode";
import { type FaultReport, reportOf } from "../fault";
import { chooseInstalled, type InstalledModel, recommendedModel } from "../model/choice";
import type { Backend } from "./backend";
import { plain } from "./reporting";
import { askForHost } from "./server";
import { readAddress, readHost, readSettings, writeSetting } from "./settings";

interface Choice extends vscode.QuickPickItem {
  choose?(): Promise<boolean>;
}

/** Resolves to whether a model was chosen. `mend` gets a server that does not answer. */
export async function chooseModel(
  backend: Backend,
  mend: (fault: FaultReport) => Promise<boolean>,
): Promise<boolean> {
  const again = async (mended: Promise<boolean>): Promise<boolean> =>
    (await mended) && chooseModel(backend, mend);
  const choices = async (): Promise<Choice[]> => [
    ...choicesAmong(backend, await backend.engine.listModels(await backend.server())),
    { label: "$(server) Change Host…", description: readHost()?.url, choose: () => again(askForHost()) },
  ];
  let choice: Choice | undefined;
  try {
    choice = await vscode.window.showQuickPick(choices(), {
      placeHolder: "Choose the model that writes drafts",
    });
  } catch (error) {
    return again(mend(reportOf(error)));
  }
  return (await choice?.choose?.()) ?? false;
}

/** Resolves to false if the user cancels. */
export async function pullModel(backend: Backend, name: string): Promise<boolean> {
  const server = await backend.server();
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: plain(`Downloading ${name}`),
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    let reported = 0;
    token.onCancellationRequested(() => backend.engine.cancelPull(name));
    const listener = backend.pulls.event(({ name: pulled, progress: { completed, total } }) => {
      if (pulled !== name || total === 0) return;
      const percent = (100 * completed) / total;
      progress.report({
        increment: percent - reported,
        message: `${gigabytes(completed)} of ${gigabytes(total)}`,
      });
      reported = percent;
    });
    return backend.engine.pullModel(server, name).finally(() => listener.dispose());
  });
}

export function gigabytes(bytes: number): string {
  return `${(bytes / 1e9).toFixed(1)} GB`;
}

function choicesAmong(backend: Backend, installed: InstalledModel[]): Choice[] {
  const current = readSettings().model || chooseInstalled(installed);
  const choices: Choice[] = installed
    .toSorted((a, b) => Number(b.name === current) - Number(a.name === current))
    .map(({ name, bytes }) => ({
      label: name,
      description: [bytes > 0 && gigabytes(bytes), name === current && "in use"].filter(Boolean).join(", "),
      choose: () => use(name),
    }));
  choices.push({ label: "", kind: vscode.QuickPickItemKind.Separator });
  if (readAddress().protocol !== "ollama") return choices;

  const download = async (name?: string): Promise<boolean> =>
    !!name && (await pullModel(backend, name)) && use(name);
  const { name, bytes } = recommendedModel();
  if (!installed.some((model) => model.name === name)) {
    const description = `${gigabytes(bytes)}, suits this machine`;
    choices.push({ label: `$(cloud-download) Download ${name}`, description, choose: () => download(name) });
  }
  const ask = (): Thenable<string | undefined> =>
    vscode.window.showInputBox({ prompt: "The model's name in Ollama", placeHolder: name });
  return [
    ...choices,
    {
      label: "$(cloud-download) Download Another Model…",
      choose: async () => download((await ask())?.trim()),
    },
  ];
}

async function use(model: string): Promise<boolean> {
  await writeSetting("model", model);
  return true;
}
