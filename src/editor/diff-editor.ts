import * as vscode from "vscode";
import { textWith } from "../engine/draft-text";
import { normalise } from "../lines";
import { nameOf, rangeOf } from "./documents";
import type { Session } from "./session";
import type { Sessions } from "./sessions";

export const DRAFT_SCHEME = "redraft";

interface Diff {
  session: Session;
  /** The draft on the right. Saving that side makes a new draft, which then takes its place. */
  iteration: number;
  text: string;
  savedAt: number;
}

/** Shows a draft in the editor's own diff, as a file that can be edited and saved. */
export class DiffEditor implements vscode.FileSystemProvider {
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;
  /** By the first segment of the path, which is new for each diff. */
  readonly #diffs = new Map<string, Diff>();

  constructor(sessions: Sessions) {
    sessions.changes.event(() => {
      for (const [key, { session }] of this.#diffs) if (session.isFinished) void this.#close(key);
    });
  }

  async open(session: Session, iteration = session.shown): Promise<void> {
    const draft = session.run.iterations[iteration ?? -1]?.draft;
    if (iteration === undefined || !draft) return;
    const [known] =
      [...this.#diffs].find(([, it]) => it.session === session && it.iteration === iteration) ?? [];
    const key = known ?? crypto.randomUUID();
    if (!known)
      this.#diffs.set(key, { session, iteration, text: textWith(session.run, draft), savedAt: Date.now() });
    const name = nameOf(session.anchor.uri);
    const side = (folder: string): vscode.Uri =>
      vscode.Uri.from({ scheme: DRAFT_SCHEME, path: `/${key}/${folder}/${name}` });
    const [original, modified] = [side("original"), side("draft")];
    for (const uri of [original, modified]) {
      await vscode.languages.setTextDocumentLanguage(
        await vscode.workspace.openTextDocument(uri),
        session.run.source.language,
      );
    }
    const { start } = rangeOf(session.run.target.lines);
    const options = { selection: new vscode.Range(start, start), viewColumn: vscode.ViewColumn.One };
    await vscode.commands.executeCommand(
      "vscode.diff",
      original,
      modified,
      `${name} ↔ Draft ${iteration + 1}`,
      options,
    );
  }

  sessionAt(uri: vscode.Uri): Session | undefined {
    return uri.scheme === DRAFT_SCHEME ? this.#diffs.get(keyOf(uri))?.session : undefined;
  }

  /** The iteration that a diff shows, once what was typed there is a draft too. Undefined if it cannot be. */
  async iterationAt(uri: vscode.Uri): Promise<number | undefined> {
    const key = keyOf(uri);
    const unsaved = unsavedSide(key);
    if (unsaved && !(await unsaved.save())) return undefined;
    return this.#diffs.get(key)?.iteration;
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    return {
      type: vscode.FileType.File,
      ctime: 0,
      mtime: this.#diffAt(uri).savedAt,
      size: this.readFile(uri).length,
      permissions: isOriginal(uri) ? vscode.FilePermission.Readonly : undefined,
    };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    const { session, text } = this.#diffAt(uri);
    return Buffer.from(isOriginal(uri) ? session.run.source.text : text);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const diff = this.#diffAt(uri);
    const text = normalise(Buffer.from(content).toString());
    if (text !== diff.text && !diff.session.isFinished)
      diff.iteration = await diff.session.edit(diff.iteration, text);
    Object.assign(diff, { text, savedAt: Date.now() });
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = refuse;
  delete = refuse;
  rename = refuse;

  #diffAt(uri: vscode.Uri): Diff {
    const diff = this.#diffs.get(keyOf(uri));
    if (!diff || !/^\/[^/]+\/[^/]+\/[^/]+$/.test(uri.path)) throw vscode.FileSystemError.FileNotFound(uri);
    return diff;
  }

  async #close(key: string): Promise<void> {
    // Text that was typed and never saved stays open, for the user to keep or drop.
    if (unsavedSide(key)) return;
    this.#diffs.delete(key);
    await closeDiffs((it) => it === key);
  }
}

export async function closeDiffs(matches: (key: string) => boolean): Promise<void> {
  const tabs = vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input, isDirty }) =>
        !isDirty &&
        input instanceof vscode.TabInputTextDiff &&
        input.modified.scheme === DRAFT_SCHEME &&
        matches(keyOf(input.modified)),
    );
  if (tabs.length > 0) await vscode.window.tabGroups.close(tabs);
}

function unsavedSide(key: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    ({ uri, isDirty }) => isDirty && uri.scheme === DRAFT_SCHEME && keyOf(uri) === key,
  );
}

function keyOf(uri: vscode.Uri): string {
  return uri.path.split("/")[1] ?? "";
}

function isOriginal(uri: vscode.Uri): boolean {
  return uri.path.split("/")[2] === "original";
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions();
}
