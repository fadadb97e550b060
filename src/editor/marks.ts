import * as vscode from "vscode";
import { rangeOf } from "./documents";
import type { Session } from "./session";
import type { Sessions } from "./sessions";

const REDRAW_MS = 1000;

/** Marks each target in its document, with the run's state and buttons above it. */
export function markTargets(sessions: Sessions): vscode.Disposable {
  const mark = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
    borderColor: new vscode.ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    overviewRulerColor: new vscode.ThemeColor("focusBorder"),
  });
  const paint = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = sessions.inDocument(editor.document.uri).map(({ anchor }) => rangeOf(anchor.lines));
      editor.setDecorations(mark, ranges);
    }
  };
  const lensChanges = new vscode.EventEmitter<void>();
  const again = setTimeout(() => lensChanges.fire(), REDRAW_MS);
  return vscode.Disposable.from(
    mark,
    sessions.changes.event(() => {
      lensChanges.fire();
      // An editor that loses the focus drops the redraw of its lenses that it was about to make.
      again.refresh();
    }),
    sessions.changes.event(paint),
    vscode.window.onDidChangeVisibleTextEditors(paint),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor: { document, selection }, kind }) => {
      // With several runs open, the panel and the keys are for the one that the user has moved to.
      const [session] = sessions.at(document.uri, {
        start: selection.active.line,
        end: selection.active.line + 1,
      });
      if (kind && session && session !== sessions.current) sessions.current = session;
    }),
    vscode.languages.registerCodeLensProvider("*", {
      onDidChangeCodeLenses: lensChanges.event,
      provideCodeLenses: ({ uri }) => sessions.inDocument(uri).flatMap(lensesFor),
    }),
  );
}

function lensesFor(session: Session): vscode.CodeLens[] {
  const { run, shown, anchor } = session;
  // The iteration goes along, so that a lens which is a moment old still does what it says.
  const lens = (title: string, command: string): vscode.CodeLens =>
    new vscode.CodeLens(rangeOf(anchor.lines), {
      title,
      command: `redraft.${command}`,
      arguments: [run.id, shown],
    });
  return [
    ...(shown === undefined ? [] : [lens("$(check) Accept", "accept"), lens("Diff", "openDiff")]),
    lens("Discard", "discard"),
    ...(session.isRunning ? [lens("Stop", "stop")] : []),
    lens(stateOf(session), "showPanel"),
  ];
}

function stateOf({ run, shown, isRunning }: Session): string {
  if (shown !== undefined)
    return `Draft ${shown + 1}: ${run.iterations[shown]?.review?.verdict ?? "unchecked"}`;
  if (isRunning) return "Drafting…";
  return run.fault ? "$(warning) Needs attention" : "No draft";
}
