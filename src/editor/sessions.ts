import * as vscode from "vscode";
import type { Run } from "../engine/run";
import { reportOf } from "../fault";
import { type LineRange, overlaps, sliceLines } from "../lines";
import type { Backend } from "./backend";
import { isSame } from "./documents";
import { halted, Session } from "./session";
import { isUndecided, type Store, type StoredRun } from "./store";

/** The runs that wait for the user. Every change to one is stored and announced. */
export class Sessions {
  readonly #open = new Map<string, Session>();
  #current?: Session;
  readonly changes = new vscode.EventEmitter<void>();

  constructor(
    readonly backend: Backend,
    readonly store: Store,
  ) {
    backend.runs.event((run) => {
      const session = this.get(run.id);
      // A step that was on its way when the user pressed Stop must not start the run again.
      session?.update(session.isRunning ? run : halted(run));
    });
    backend.activities.event(({ runId, activity }) => {
      const session = this.get(runId);
      if (session?.isRunning) session.activity = activity;
    });
  }

  get all(): Session[] {
    return [...this.#open.values()];
  }

  /** The one in the panel. */
  get current(): Session | undefined {
    return this.#current?.isFinished === false ? this.#current : this.all.at(-1);
  }

  set current(session: Session) {
    this.#current = session;
    this.changes.fire();
  }

  get(runId: string): Session | undefined {
    return this.#open.get(runId);
  }

  inDocument(uri: vscode.Uri): Session[] {
    return this.all.filter(({ anchor }) => isSame(anchor.uri, uri));
  }

  at(uri: vscode.Uri, lines: LineRange): Session[] {
    return this.inDocument(uri).filter(({ anchor }) => overlaps(anchor.lines, lines));
  }

  add(record: Omit<StoredRun, "uri">, uri: vscode.Uri): Session {
    const session: Session = new Session(record, uri, this.backend, () => this.#changed(session));
    this.#open.set(record.run.id, session);
    this.#current = session;
    this.#changed(session);
    return session;
  }

  reopen({ run, uri, shown }: StoredRun): Session {
    const source = { ...run.source, trusted: vscode.workspace.isTrusted };
    return this.get(run.id) ?? this.add({ run: halted({ ...run, source }), shown }, vscode.Uri.parse(uri));
  }

  /** Brings back what was undecided when the window closed. */
  async restore(): Promise<void> {
    const undecided = (await this.store.list()).filter(({ run }) => isUndecided(run));
    for (const record of undecided.reverse()) this.reopen(record);
  }

  save({ run, anchor, shown }: Session): void {
    this.store
      .save({ run, uri: anchor.uri.toString(), shown })
      .catch((error) => this.backend.log.error(`A run could not be stored: ${reportOf(error).message}`));
  }

  #changed(session: Session): void {
    if (session.isFinished) this.#open.delete(session.run.id);
    this.save(session);
    this.changes.fire();
  }
}

/** The function's name, or else the start of what was selected. */
export function titleOf({ target, source }: Run): string {
  const { callee } = target;
  if (callee) return callee.owner ? `${callee.owner}.${callee.name}` : callee.name;
  const [line = ""] = sliceLines(source.text, target.lines).trim().split("\n");
  return line.length > 60 ? `${line.slice(0, 59)}…` : line;
}
