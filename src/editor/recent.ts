import * as vscode from "vscode";
import { nameOf, reveal } from "./documents";
import type { Workbench } from "./refine";
import { type Sessions, titleOf } from "./sessions";

export async function showRecent({ sessions, panel }: Workbench): Promise<void> {
  const records = await sessions.store.list();
  if (records.length === 0)
    return void vscode.window.showInformationMessage("There are no recent runs in this workspace.");
  const items = records.map((record) => ({
    record,
    label: titleOf(record.run),
    description: nameOf(vscode.Uri.parse(record.uri)),
    detail: `${new Date(record.run.startedAt).toLocaleString(vscode.env.language)}, ${record.run.status}`,
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder: "Reopen a run",
    matchOnDescription: true,
  });
  if (!chosen) return;
  const session = sessions.reopen(chosen.record);
  sessions.current = session;
  // The drafts are worth seeing even if their file is gone.
  await reveal(session.anchor.uri, session.anchor.lines).catch(() => undefined);
  panel.show();
}

/** Runs that still wait for the user stay. */
export async function clearRecent(sessions: Sessions): Promise<void> {
  await sessions.store.clear();
  for (const session of sessions.all) sessions.save(session);
  vscode.window.setStatusBarMessage("Redraft: recent runs cleared", 4000);
}
