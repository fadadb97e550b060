import type { Activity } from "../engine/api";
import type { Decision, Run } from "../engine/run";

/** Everything that the page shows. The host keeps it, because a hidden page is destroyed. */
export interface Snapshot {
  /** Missing while the first run is being opened. */
  current?: RunView;
  /** The runs that wait for the user, `current` among them. */
  open: { id: string; title: string }[];
  /** The server's address, when it is not this machine. */
  remoteHost?: string;
}

export interface RunView {
  run: Run;
  title: string;
  /** The file and the target's present lines. */
  place: string;
  /** The iteration on screen, which is the one that Accept writes. */
  shown?: number;
  base: DiffBase;
  /** Feedback that the user has typed and not yet sent. */
  unsent: string;
  targetEdited: boolean;
  /** How many stubs come after this one. */
  queued: number;
  mends: Mend[];
}

export type DiffBase = "original" | "previous";

/** A button that removes the cause of a fault. */
export interface Mend {
  action: "start" | "download" | "host" | "key" | "pull" | "model" | "log" | "reveal";
  label: string;
}

export type ToPage = { type: "snapshot"; snapshot: Snapshot } | { type: "activity"; activity?: Activity };

export type ToHost = { type: "ready" } | { type: "pointer"; inside: boolean } | (Action & { runId: string });

/** What the user does to a run. */
export type Action =
  | { type: "decide"; decision: Decision }
  | { type: "show"; iteration: number }
  | { type: "base"; base: DiffBase }
  | { type: "unsent"; text: string }
  | { type: "open-diff"; iteration: number }
  | { type: "mend"; mend: Mend["action"] }
  | { type: "switch"; to: string }
  | { type: "stop" | "clear-queue" };
