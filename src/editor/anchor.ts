import * as vscode from "vscode";
import { type LineRange, normalise } from "../lines";
import { isSame } from "./documents";
import { catchUp, follow, isIntact, track, type Tracked } from "./tracker";

/** Holds on to lines of a document through edits, renames, and closing and opening it. */
export class Anchor {
  #tracked: Tracked;
  readonly #listeners: vscode.Disposable;

  /** `lines` are lines of `text`, which the document may have moved on from. */
  constructor(
    public uri: vscode.Uri,
    text: string,
    lines: LineRange,
    private readonly onMove?: () => void,
  ) {
    this.#tracked = track(text, lines);
    const { workspace } = vscode;
    this.#listeners = vscode.Disposable.from(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isSame(document.uri, this.uri)) this.#set(contentChanges.reduce(follow, this.#tracked));
      }),
      workspace.onDidOpenTextDocument((document) => this.#catchUp(document)),
      workspace.onDidRenameFiles(({ files }) => files.forEach((file) => this.#rename(file))),
      workspace.onDidSaveTextDocument((document) => {
        // The editor does not say which file an untitled document became.
        if (this.uri.scheme === "untitled" && this.#mirrors(document)) this.#moveTo(document.uri);
      }),
    );
    this.#catchUpIfOpen();
  }

  get lines(): LineRange {
    return this.#tracked.lines;
  }

  get rows(): readonly string[] {
    return this.#tracked.rows;
  }

  get isIntact(): boolean {
    return isIntact(this.#tracked);
  }

  async document(): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument(this.uri);
    this.#catchUp(document);
    return document;
  }

  dispose(): void {
    this.#listeners.dispose();
  }

  #mirrors(document: vscode.TextDocument): boolean {
    return normalise(document.getText()).trimEnd() === this.rows.join("\n").trimEnd();
  }

  #rename({ oldUri, newUri }: { oldUri: vscode.Uri; newUri: vscode.Uri }): void {
    if (!`${this.uri.path}/`.startsWith(`${oldUri.path}/`)) return;
    this.#moveTo(this.uri.with({ path: newUri.path + this.uri.path.slice(oldUri.path.length) }));
  }

  #moveTo(uri: vscode.Uri): void {
    this.uri = uri;
    this.#catchUpIfOpen();
    this.onMove?.();
  }

  #catchUpIfOpen(): void {
    vscode.workspace.textDocuments.forEach((document) => this.#catchUp(document));
  }

  #catchUp(document: vscode.TextDocument): void {
    if (isSame(document.uri, this.uri)) this.#set(catchUp(this.#tracked, document.getText()));
  }

  #set(tracked: Tracked): void {
    const { lines, isIntact } = this;
    this.#tracked = tracked;
    const moved = lines.start !== this.lines.start || lines.end !== this.lines.end;
    if (moved || isIntact !== this.isIntact) this.onMove?.();
  }
}
