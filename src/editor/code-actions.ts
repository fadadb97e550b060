import * as vscode from "vscode";
import type { Backend } from "./backend";
import { instructionToFix } from "./diagnostics";
import { DRAFT_SCHEME } from "./diff-editor";
import { linesOf, sourceOf } from "./documents";

const { QuickFix } = vscode.CodeActionKind;

const TODO = /(#|\/\/|\/\*|--|^\s*\*)\s*(TODO|FIXME)\b/;
/** Text that may be a stub's body. Only near it is the engine asked, and so loaded. */
const UNWRITTEN = [
  /(^|:)[ \t]*(pass|\.\.\.)[ \t]*\r?$/m,
  /not ?implemented|unimplemented|todo|UnsupportedOperation/i,
  /\)[^\n{]*\{\s*\}/,
  /[ \t]"""\s*($|\n\S)/,
];
const REACH = 40;

/** The lightbulb: on stubs, on TODO comments, and on errors and warnings. */
export function offerCodeActions(backend: Backend): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, range, context) {
      if (document.uri.scheme === DRAFT_SCHEME) return [];
      const problems = context.diagnostics.filter(
        ({ severity }) => severity <= vscode.DiagnosticSeverity.Warning,
      );
      const actions = [];
      if (await isUnwritten(backend, document, range))
        actions.push(action("Write with Redraft", document, range));
      if (problems[0]) {
        // With a bare cursor the engine takes the whole function, which a fix usually needs.
        const where = range.isSingleLine ? new vscode.Range(range.start, range.start) : range;
        actions.push({
          ...action("Fix with Redraft", document, where, instructionToFix(problems)),
          diagnostics: problems,
        });
      }
      return actions;
    },
  };
  return vscode.languages.registerCodeActionsProvider("*", provider, { providedCodeActionKinds: [QuickFix] });
}

async function isUnwritten(
  backend: Backend,
  document: vscode.TextDocument,
  range: vscode.Range,
): Promise<boolean> {
  const { line } = range.start;
  if (TODO.test(document.lineAt(line).text)) return true;
  const nearby = document.getText(new vscode.Range(Math.max(0, line - 1), 0, line + REACH, 0));
  if (!UNWRITTEN.some((sign) => sign.test(nearby.slice(0, 4000)))) return false;
  const target = await backend.engine.locate(sourceOf(document), linesOf(range)).catch(() => undefined);
  return target?.kind === "stub";
}

function action(
  title: string,
  { uri }: vscode.TextDocument,
  range: vscode.Range,
  instruction = "",
): vscode.CodeAction {
  const command = {
    title,
    command: "redraft.refineSelection",
    arguments: [uri, { lines: linesOf(range), instruction }],
  };
  return { title, kind: QuickFix, command };
}
