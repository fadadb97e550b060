import * as vscode from "vscode";
import { Fault } from "../fault";
import type { LineRange } from "../lines";
import { accept } from "./accept";
import { type DiffEditor, DRAFT_SCHEME } from "./diff-editor";
import { linesOf } from "./documents";
import { askForInstruction } from "./instruction-box";
import { refine, requestFor, type Selected, type Workbench } from "./refine";
import type { Session } from "./session";
import type { Sessions } from "./sessions";

/** A menu passes the document's address, and a code action its lines too. */
export async function refineSelection(
  workbench: Workbench,
  uri?: vscode.Uri,
  given?: { lines?: LineRange; instruction?: string },
): Promise<void> {
  if (!uri || !given?.lines) return refine(workbench, selected());
  const document = await vscode.workspace.openTextDocument(uri);
  await refine(workbench, { document, lines: given.lines }, given.instruction);
}

export async function refineWithInstruction(workbench: Workbench, state: vscode.Memento): Promise<void> {
  const selection = selected();
  // A server that is not there is the run's to report, with its buttons.
  warm(workbench.sessions, selection).catch(() => undefined);
  const instruction = await askForInstruction(state);
  if (instruction !== undefined) await refine(workbench, selection, instruction);
}

export async function acceptMeant(
  workbench: Workbench,
  diffs: DiffEditor,
  from?: Origin,
  iteration?: unknown,
): Promise<void> {
  const session = meant(workbench.sessions, diffs, from);
  const uri = typeof from === "string" ? undefined : (from ?? vscode.window.activeTextEditor?.document.uri);
  if (!uri || !diffs.sessionAt(uri)) {
    return accept(workbench, session, typeof iteration === "number" ? iteration : session.shown);
  }
  const inDiff = await diffs.iterationAt(uri);
  if (inDiff !== undefined) await accept(workbench, session, inDiff);
}

/** A lens passes its run's id, and a title bar its document's address. */
export type Origin = string | vscode.Uri;

/** The run that a command is about: the one it came from, the one in the active diff, or the one in the panel. */
export function meant(sessions: Sessions, diffs: DiffEditor, from?: Origin): Session {
  const origin = from ?? vscode.window.activeTextEditor?.document.uri;
  const named = typeof origin === "string" || origin?.scheme === DRAFT_SCHEME;
  const session = !named
    ? sessions.current
    : typeof origin === "string"
      ? sessions.get(origin)
      : diffs.sessionAt(origin);
  if (!session)
    throw new Fault("bad-input", "No run is open. Select a comment or a stub, and run Refine Selection.");
  return session;
}

export function selected(): Selected {
  const editor = vscode.window.activeTextEditor;
  if (!editor || editor.document.uri.scheme === DRAFT_SCHEME) {
    throw new Fault("bad-input", "Put the cursor in a file, on a comment or a function, and try again.");
  }
  return { document: editor.document, lines: linesOf(editor.selection) };
}

async function warm({ backend }: Sessions, selection: Selected): Promise<void> {
  const request = requestFor(selection, "");
  const settings = await backend.withModel(request.settings);
  await backend.engine.warm({ ...request, settings }, await backend.server());
}
