// Runs inside a new extension host, for editor.ts.
import * as vscode from "vscode";

const ID = "redraft.redraft";

declare const MonacoPerformanceMarks: { getMarks(): { name: string; startTime: number }[] };

/** Milliseconds in loading Redraft's code and in activating it, between the editor's own marks. */
export async function main(): Promise<number> {
  await vscode.extensions.getExtension(ID)?.activate();
  const at = (mark: string): number =>
    MonacoPerformanceMarks.getMarks().find(({ name }) => name === `code/extHost/${mark}/${ID}`)?.startTime ??
    NaN;
  const span = (step: string): number => at(`did${step}`) - at(`will${step}`);
  return span("LoadExtensionCode") + span("ActivateExtension");
}
