import * as vscode from "vscode";
import { Anchor } from "./anchor";
import { isSame, rangeOf } from "./documents";
import { reporting } from "./reporting";
import { refine, type Selected, type Workbench } from "./refine";

/** How long a language service gets to report on accepted code. */
const WATCH_MS = 20_000;

export function instructionToFix(diagnostics: readonly vscode.Diagnostic[]): string {
  return `Fix this: ${diagnostics.map(({ message }) => message).join("\n")}`;
}

/** Offers another round if the editor finds errors in accepted code that the document did not have before. */
export function offerToFixNewErrors(
  workbench: Workbench,
  { document, lines }: Selected,
  known: vscode.Diagnostic[],
): void {
  const anchor = new Anchor(document.uri, document.getText(), lines);
  const listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    if (!uris.some((uri) => isSame(uri, anchor.uri)) || !anchor.isIntact) return;
    const errors = vscode.languages
      .getDiagnostics(anchor.uri)
      .filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error)
      .filter(({ range }) => rangeOf(anchor.lines).contains(range.start))
      .filter(({ message }) => !known.some((old) => old.message === message));
    if (errors.length === 0) return;
    listener.dispose();
    clearTimeout(timer);
    void reporting(() => offer(workbench, anchor, errors)).finally(() => anchor.dispose());
  });
  const timer = setTimeout(() => vscode.Disposable.from(listener, anchor).dispose(), WATCH_MS);
}

async function offer(workbench: Workbench, anchor: Anchor, errors: vscode.Diagnostic[]): Promise<void> {
  const count = errors.length === 1 ? "a new error" : `${errors.length} new errors`;
  const message = `The editor reports ${count} in the accepted code.`;
  if (!(await vscode.window.showWarningMessage(message, "Fix with Redraft"))) return;
  await refine(
    workbench,
    { document: await anchor.document(), lines: anchor.lines },
    instructionToFix(errors),
  );
}
