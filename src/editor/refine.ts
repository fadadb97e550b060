import * as vscode from "vscode";
import type { Request } from "../engine/api";
import type { LineRange } from "../lines";
import { Anchor } from "./anchor";
import { reveal, sourceOf } from "./documents";
import type { Panel } from "./panel";
import type { Sessions } from "./sessions";
import { readSettings } from "./settings";

export interface Workbench {
  sessions: Sessions;
  panel: Panel;
}

export interface Selected {
  document: vscode.TextDocument;
  lines: LineRange;
}

/** Starts a run, and resolves once it is open. An older run on the same lines moves to the recent runs. */
export async function refine(
  { sessions, panel }: Workbench,
  selected: Selected,
  instruction = "",
  queue: Anchor[] = [],
): Promise<void> {
  const { uri } = selected.document;
  const request = requestFor(selected, instruction);
  const session = await panel.showWhile(async () => {
    const run = await sessions.backend.engine.open(request);
    return sessions.add({ run }, uri);
  });
  const older = sessions.at(uri, session.anchor.lines).filter((other) => other !== session);
  session.queue = [...queue, ...older.flatMap((other) => other.queue.splice(0))];
  for (const other of older) other.finish("discarded");
  void session.advance();
}

export async function refineAllStubs(workbench: Workbench, document: vscode.TextDocument): Promise<void> {
  const source = sourceOf(document);
  const stubs = await workbench.sessions.backend.engine.listStubs(source);
  if (stubs.length === 0) void vscode.window.showInformationMessage("Redraft found no stubs in this file.");
  await refineNext(
    workbench,
    stubs.map(({ lines }) => new Anchor(document.uri, source.text, lines)),
  );
}

/** One stub at a time, so that each is drafted and run with the ones that it calls already written. */
export async function refineNext(workbench: Workbench, [stub, ...rest]: Anchor[]): Promise<void> {
  if (!stub) return;
  try {
    const document = await stub.document().finally(() => stub.dispose());
    if (!stub.isIntact) return await refineNext(workbench, rest);
    await reveal(stub.uri, stub.lines);
    await refine(workbench, { document, lines: stub.lines }, "", rest);
  } catch (error) {
    clearQueue(rest);
    throw error;
  }
}

export function clearQueue(queue: Anchor[]): void {
  for (const stub of queue.splice(0)) stub.dispose();
}

export function requestFor({ document, lines }: Selected, instruction: string): Request {
  return { source: sourceOf(document), selection: lines, instruction, settings: readSettings(document.uri) };
}
