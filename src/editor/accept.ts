import * as vscode from "vscode";
import type { Draft } from "../engine/run";
import { Fault } from "../fault";
import type { LineEdit, LineRange } from "../lines";
import { nameOf, reveal, sourceOf } from "./documents";
import { offerToFixNewErrors } from "./diagnostics";
import { refine, refineNext, type Workbench } from "./refine";
import type { Session } from "./session";
import { changeFor } from "./tracker";

const REFINE_AGAIN = "Refine Again";
const INSERT_BELOW = "Insert Below";

/** A second press, while the first is under way, must not write the draft twice. */
const accepting = new WeakSet<Session>();

/** The only code that writes to the user's document. */
export async function accept(workbench: Workbench, session: Session, iteration?: number): Promise<void> {
  const draft = session.run.iterations[iteration ?? -1]?.draft;
  if (!draft) return void vscode.window.showInformationMessage("There is no draft to accept yet.");
  if (accepting.has(session) || session.isFinished) return;
  accepting.add(session);
  try {
    await write(workbench, session, draft, false);
  } finally {
    accepting.delete(session);
  }
}

export async function finish(
  workbench: Workbench,
  session: Session,
  status: "accepted" | "discarded",
): Promise<void> {
  const queue = session.queue.splice(0);
  // The panel stays open for the next stub.
  await workbench.panel.keepWhile(async () => {
    session.finish(status);
    await refineNext(workbench, queue);
  });
}

async function write(workbench: Workbench, session: Session, draft: Draft, below: boolean): Promise<void> {
  const { anchor } = session;
  const document = await anchor.document().catch(() => {
    throw new Fault(
      "bad-input",
      `${nameOf(anchor.uri)} is gone, so nothing was written. Open Diff still has the draft.`,
    );
  });
  if (!below && !anchor.isIntact) {
    const answer = await askAboutEdits(session);
    if (answer === INSERT_BELOW) await write(workbench, session, draft, true);
    if (answer === REFINE_AGAIN) {
      await refine(
        workbench,
        { document: await anchor.document(), lines: anchor.lines },
        session.run.instruction,
      );
    }
    return;
  }
  const { version } = document;
  const lines = below ? { start: anchor.lines.end, end: anchor.lines.end } : anchor.lines;
  const edits = await workbench.sessions.backend.engine.place(sourceOf(document), lines, draft);
  if (session.isFinished) return;
  if (document.version !== version) return write(workbench, session, draft, below);

  const edit = new vscode.WorkspaceEdit();
  for (const { range, text } of edits.map((lineEdit) => changeFor(anchor.rows, lineEdit))) {
    const { start, end } = range;
    edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), text);
  }
  const known = vscode.languages.getDiagnostics(document.uri);
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Fault(
      "bad-input",
      `${nameOf(document.uri)} is read-only or changed just then, so nothing was written.`,
    );
  }
  const written = linesWritten(edits, lines, draft);
  offerToFixNewErrors(workbench, { document, lines: written }, known);
  // The walkthrough notices a key that changes, but not one that was set before it was opened.
  for (const value of [true, false])
    void vscode.commands.executeCommand("setContext", "redraft.accepted", value);
  // With the focus in the document, the next undo takes the draft back.
  await reveal(document.uri, written);
  await finish(workbench, session, "accepted");
}

async function askAboutEdits({ anchor }: Session): Promise<string | undefined> {
  await reveal(anchor.uri, anchor.lines);
  const detail =
    "Redraft does not overwrite your changes. It can draft again from the code as it is now, or insert this draft below it.";
  const question = "The selected code has changed since this draft was made.";
  return vscode.window.showWarningMessage(question, { modal: true, detail }, REFINE_AGAIN, INSERT_BELOW);
}

function linesWritten(edits: LineEdit[], target: LineRange, draft: Draft): LineRange {
  const above = edits.filter(({ start }) => start <= target.start);
  const end = above.reduce((line, edit) => line + edit.lines.length - (edit.end - edit.start), target.end);
  return { start: Math.max(0, end - draft.code.split("\n").length), end };
}
