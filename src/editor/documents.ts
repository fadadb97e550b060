import path from "node:path";
import * as vscode from "vscode";
import type { EditorServices, Source } from "../engine/ports/project";
import type { LineRange } from "../lines";

export function sourceOf(document: vscode.TextDocument): Source {
  const onDisk = document.uri.scheme === "file";
  return {
    path: onDisk ? document.uri.fsPath : nameOf(document.uri),
    language: document.languageId,
    text: document.getText(),
    root: onDisk ? vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath : undefined,
    trusted: vscode.workspace.isTrusted,
  };
}

export function nameOf(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}

/** A selection that ends at the start of a line leaves that line out. */
export function linesOf({ start, end, isEmpty }: vscode.Range): LineRange {
  return { start: start.line, end: isEmpty || end.character === 0 ? end.line : end.line + 1 };
}

export function rangeOf({ start, end }: LineRange): vscode.Range {
  return new vscode.Range(start, 0, Math.max(start, end - 1), Number.MAX_SAFE_INTEGER);
}

export function isSame(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

/** Shows lines in the group that already has the document, and never on top of the panel. */
export async function reveal(uri: vscode.Uri, lines: LineRange): Promise<void> {
  const holdsIt = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputText || input instanceof vscode.TabInputNotebook) &&
    input.uri.path === uri.path;
  const group = vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(holdsIt));
  const editor = await vscode.window.showTextDocument(uri, {
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.One,
  });
  editor.revealRange(rangeOf(lines), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export const editorServices: EditorServices = {
  async unsavedBuffers() {
    const unsaved = vscode.workspace.textDocuments.filter((it) => it.isDirty && it.uri.scheme === "file");
    return Object.fromEntries(unsaved.map((document) => [document.uri.fsPath, document.getText()]));
  },
  async definitions(file, line, column) {
    const found = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[]>(
      "vscode.executeDefinitionProvider",
      vscode.Uri.file(file),
      new vscode.Position(line, column),
    );
    return found
      .map((it) =>
        "targetUri" in it ? { uri: it.targetUri, range: it.targetSelectionRange ?? it.targetRange } : it,
      )
      .filter(({ uri }) => uri.scheme === "file")
      .map(({ uri, range }) => ({ path: uri.fsPath, line: range.start.line }));
  },
};
