import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { assetPath } from "../assets";
import type { Action, Snapshot, ToHost, ToPage } from "../webview/protocol";
import { mendsFor } from "./mends";
import { pageFor, pageOptions } from "./page";
import type { Session } from "./session";
import { type Sessions, titleOf } from "./sessions";
import { readHost } from "./settings";

export const PANEL_TYPE = "redraft.panel";

/** Tokens can come faster than anyone reads. */
const FRAME_MS = 30;
/** Starting the engine and a sandbox takes two cores, so the first page of a window gets a head start. */
const HEAD_START_MS = 300;

/** The one panel. It shows the current run, and closes when no run is left. */
export class Panel {
  #panel?: vscode.WebviewPanel;
  #pending = 0;
  #isScheduled = false;
  #isStale = false;
  #onReady?: () => void;
  readonly #firstPage = new Promise<void>((resolve) => (this.#onReady = resolve));

  constructor(
    private readonly sessions: Sessions,
    private readonly onAction: (session: Session, action: Action) => void,
  ) {
    sessions.changes.event(() => this.refresh());
    sessions.backend.activities.event(() => this.#schedule());
  }

  show(preserveFocus = true): void {
    const coversCode = this.#panel?.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    if (this.#panel)
      return this.#panel.reveal(coversCode ? vscode.ViewColumn.Beside : undefined, preserveFocus);
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus };
    this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, "Redraft", where, pageOptions));
  }

  /** Shows the panel at once, while a run is being opened for it. */
  showWhile<T>(work: () => Promise<T>): Promise<T> {
    return this.keepWhile(async () => {
      this.show();
      await Promise.race([this.#firstPage, sleep(HEAD_START_MS)]);
      return work();
    });
  }

  async keepWhile<T>(work: () => Promise<T>): Promise<T> {
    this.#pending++;
    try {
      return await work();
    } finally {
      this.#pending--;
      this.refresh();
    }
  }

  /** Takes a new panel, or the one that the editor kept over a reload. */
  adopt(panel: vscode.WebviewPanel): void {
    this.#panel?.dispose();
    this.#panel = panel;
    panel.iconPath = vscode.Uri.file(assetPath("..", "media", "icon.png"));
    panel.webview.options = pageOptions;
    panel.webview.html = pageFor(panel.webview);
    panel.webview.onDidReceiveMessage((message: ToHost) => this.#receive(message));
    panel.onDidChangeViewState(() => panel.visible || this.#point(false));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#point(false);
    });
  }

  refresh(): void {
    if (!this.sessions.current && this.#pending === 0) this.#panel?.dispose();
    this.#isStale = true;
    this.#schedule();
  }

  #receive(message: ToHost): void {
    if (message.type === "ready") {
      this.#onReady?.();
      this.#isStale = true;
      return this.#send();
    }
    if (message.type === "pointer") return this.#point(message.inside);
    const session = this.sessions.get(message.runId);
    if (session) this.onAction(session, message);
  }

  #point(inside: boolean): void {
    for (const session of this.sessions.all) session.pointAt(inside && session === this.sessions.current);
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setTimeout(() => {
      this.#isScheduled = false;
      this.#send();
    }, FRAME_MS);
  }

  #send(): void {
    const post = (message: ToPage): void => void this.#panel?.webview.postMessage(message);
    if (this.#isStale) post({ type: "snapshot", snapshot: snapshotOf(this.sessions) });
    this.#isStale = false;
    post({ type: "activity", activity: this.sessions.current?.activity });
  }
}

function snapshotOf({ current, all }: Sessions): Snapshot {
  const host = readHost();
  return {
    current: current && {
      run: current.run,
      title: titleOf(current.run),
      place: current.place,
      shown: current.shown,
      base: current.base,
      unsent: current.unsent,
      targetEdited: !current.anchor.isIntact,
      queued: current.queue.length,
      mends: current.run.fault ? mendsFor(current.run.fault, current.run.settings) : [],
    },
    open: all.map(({ run, place }) => ({ id: run.id, title: `${titleOf(run)} (${place})` })),
    remoteHost: host?.isLocal === false ? host.url : undefined,
  };
}
