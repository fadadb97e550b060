import path from "node:path";
import * as vscode from "vscode";
import { finish } from "./editor/accept";
import { act } from "./editor/actions";
import { Backend } from "./editor/backend";
import { offerCodeActions } from "./editor/code-actions";
import {
  acceptMeant,
  meant,
  type Origin,
  refineSelection,
  refineWithInstruction,
  selected,
} from "./editor/commands";
import { closeDiffs, DiffEditor, DRAFT_SCHEME } from "./editor/diff-editor";
import { openSample, showWorkflow } from "./editor/guides";
import { clearInstructions } from "./editor/instruction-box";
import { markTargets } from "./editor/marks";
import { mend } from "./editor/mends";
import { Panel, PANEL_TYPE } from "./editor/panel";
import { clearRecent, showRecent } from "./editor/recent";
import { refineAllStubs, type Workbench } from "./editor/refine";
import { reporting } from "./editor/reporting";
import { askForKey } from "./editor/server";
import { Sessions } from "./editor/sessions";
import { readSettings } from "./editor/settings";
import { showStatus } from "./editor/status";
import { Store } from "./editor/store";
import type { Run } from "./engine/run";

export interface Exports {
  /** The runs that wait for the user. */
  runs(): Run[];
}

let running: Sessions | undefined;

export function activate(context: vscode.ExtensionContext): Exports {
  const backend = new Backend(context.secrets);
  const store = new Store(path.join((context.storageUri ?? context.globalStorageUri).fsPath, "runs"));
  const sessions = (running = new Sessions(backend, store));
  const diffs = new DiffEditor(sessions);
  const panel = new Panel(sessions, (session, action) =>
    reporting(() => act(workbench, diffs, session, action)),
  );
  const workbench: Workbench = { sessions, panel };
  const restored = sessions.restore();
  void closeDiffs(() => true);

  const commands: Record<string, (...args: never[]) => unknown> = {
    refineSelection: (uri, given) => refineSelection(workbench, uri, given),
    refineWithInstruction: () => refineWithInstruction(workbench, context.workspaceState),
    refineAllStubs: () => refineAllStubs(workbench, selected().document),
    accept: (from, iteration) => acceptMeant(workbench, diffs, from, iteration),
    discard: (from) => finish(workbench, meant(sessions, diffs, from), "discarded"),
    stop: (from?: Origin) =>
      Promise.all((from ? [meant(sessions, diffs, from)] : sessions.all).map((it) => it.stop())),
    openDiff: (from) => diffs.open(meant(sessions, diffs, from)),
    showPanel(from) {
      sessions.current = meant(sessions, diffs, from);
      panel.show(false);
    },
    showRecent: () => showRecent(workbench),
    clearRecent: () => Promise.all([clearRecent(sessions), clearInstructions(context.workspaceState)]),
    chooseModel: () => mend(backend, "model", readSettings()),
    setApiKey: () => askForKey(context.secrets),
    showWorkflow: () => showWorkflow(backend),
    showLog: () => backend.log.show(),
    openSample: () => openSample(workbench),
  };

  context.subscriptions.push(
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`redraft.${name}`, (...args: never[]) =>
        reporting(() => command(...args)),
      ),
    ),
    vscode.workspace.registerFileSystemProvider(DRAFT_SCHEME, diffs, { isCaseSensitive: true }),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: (kept) => panel.keepWhile(() => restored.then(() => panel.adopt(kept))),
    }),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("redraft") && sessions.changes.fire(),
    ),
    markTargets(sessions),
    showStatus(sessions),
    offerCodeActions(backend),
    backend.log,
  );
  return { runs: () => sessions.all.map(({ run }) => run) };
}

export async function deactivate(): Promise<void> {
  await Promise.all([running?.store.flush(), running?.backend.dispose()]);
}
