import type * as vscode from "vscode";
import type { Activity } from "../engine/api";
import type { Decision, Run } from "../engine/run";
import { reportOf } from "../fault";
import type { DiffBase } from "../webview/protocol";
import { Anchor } from "./anchor";
import type { Backend } from "./backend";
import { nameOf } from "./documents";
import { readSettings } from "./settings";
import { nextShown, type Shown } from "./shown";
import { isUndecided, type StoredRun } from "./store";

/** A run that waits for the user's Accept or Discard, with its place in the document. */
export class Session {
  run: Run;
  activity?: Activity;
  readonly anchor: Anchor;
  /** The stubs to refine after this one. */
  queue: Anchor[] = [];
  base: DiffBase = "original";
  unsent = "";
  #shown: Shown;
  #isPointedAt = false;
  /** Counts the calls that drive the engine, so that one which was overtaken changes nothing. */
  #turn = 0;
  #onEdited?: (iteration: number) => void;

  constructor(
    { run, shown }: Omit<StoredRun, "uri">,
    uri: vscode.Uri,
    private readonly backend: Backend,
    private readonly onChange: () => void,
  ) {
    this.run = run;
    this.#shown = nextShown({ mode: "following", iteration: shown }, run, false);
    this.anchor = new Anchor(uri, run.source.text, run.target.lines, () => queueMicrotask(onChange));
  }

  get shown(): number | undefined {
    return this.#shown.iteration;
  }

  get isRunning(): boolean {
    return this.run.status === "running";
  }

  get isFinished(): boolean {
    return !isUndecided(this.run);
  }

  get place(): string {
    return `${nameOf(this.anchor.uri)}:${this.anchor.lines.start + 1}`;
  }

  show(iteration: number): void {
    this.#shown = { mode: "picked", iteration };
    this.onChange();
  }

  pointAt(isPointedAt: boolean): void {
    this.#isPointedAt = isPointedAt;
    if (nextShown(this.#shown, this.run, isPointedAt).iteration !== this.shown) this.update(this.run);
  }

  update(run: Run): void {
    if (this.isFinished) return;
    const { length } = this.run.iterations;
    const edited = run.iterations.findIndex(({ origin }, index) => index >= length && origin === "edited");
    this.run = run;
    if (!this.isRunning) this.activity = undefined;
    // The user's own version is shown even if it fails.
    this.#shown =
      edited >= 0 ? { mode: "picked", iteration: edited } : nextShown(this.#shown, run, this.#isPointedAt);
    if (edited >= 0) this.#onEdited?.(edited);
    this.onChange();
  }

  /** Runs the loop until it needs the user. Throws only for a decision that cannot be applied. */
  async advance(decision?: Decision): Promise<void> {
    const turn = ++this.#turn;
    const before = this.run;
    if (decision && ASKS_FOR_A_DRAFT.includes(decision.kind)) {
      this.#shown = { mode: "awaiting", iteration: this.shown, since: before.iterations.length };
    }
    this.update({ ...before, status: "running", fault: undefined });
    try {
      const isRetry = decision?.kind === "retry";
      const now = readSettings(this.anchor.uri);
      // A model that Redraft chose stays for the run, unless it may be what went wrong.
      const wanted = {
        ...now,
        model: now.model || (isRetry ? "" : before.settings.model),
        seed: before.settings.seed,
      };
      const [settings, server] = await Promise.all([this.backend.withModel(wanted), this.backend.server()]);
      if (turn !== this.#turn) return;
      const run = { ...before, settings };
      const result = await this.backend.engine.advance(
        run,
        server,
        isRetry ? { ...decision, settings } : decision,
      );
      this.backend.log.info(logLine(result));
      if (turn === this.#turn) this.update(result);
    } catch (error) {
      const fault = reportOf(error);
      const isRefusal = fault.cause === "bad-input" && decision && decision.kind !== "retry";
      if (turn === this.#turn) {
        const refused = before.status === "running" ? halted(this.run) : before;
        this.update(isRefusal ? refused : { ...this.run, status: "waiting", stopReason: "fault", fault });
      }
      if (isRefusal) throw error;
    }
  }

  /** Makes a draft of the user's own text, and resolves to its iteration before it has been checked. */
  edit(iteration: number, text: string): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#onEdited = resolve;
      this.advance({ kind: "edit", iteration, text }).then(
        () => reject(new Error(this.run.fault?.message ?? "The edit did not become a draft.")),
        reject,
      );
    });
  }

  async stop(): Promise<void> {
    if (!this.isRunning) return;
    this.#turn++;
    this.update(halted(this.run));
    await this.backend.engine.stop(this.run.id);
  }

  finish(status: "accepted" | "discarded"): void {
    const stopped = this.stop();
    this.update({ ...this.run, status });
    this.anchor.dispose();
    // The engine may have died, which leaves nothing to stop.
    stopped.catch(() => undefined);
  }
}

const ASKS_FOR_A_DRAFT: Decision["kind"][] = [
  "retry",
  "feedback",
  "apply-finding",
  "example",
  "drop-example",
  "drop-feedback",
  "document-examples",
];

function logLine({ id, iterations, stopReason, fault }: Run): string {
  const drafts = iterations.map(
    ({ review, elapsedMs }) => `${review?.verdict ?? "unchecked"} in ${elapsedMs} ms`,
  );
  return `Run ${id.slice(0, 8)} (${fault?.cause ?? stopReason ?? "redirected"}): ${drafts.join(", ") || "no draft"}`;
}

/** A run that nothing drives any more, and that a retry takes up. */
export function halted(run: Run): Run {
  const wasCutShort = run.next.node !== "decide" && !run.fault;
  return { ...run, status: "waiting", stopReason: wasCutShort ? "stopped" : run.stopReason };
}
