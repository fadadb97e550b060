export type FaultCause =
  | "server-down"
  | "not-a-model-server"
  | "unauthorized"
  | "model-missing"
  | "cloud-model"
  | "out-of-memory"
  | "server-busy"
  | "server-error"
  | "stream-broken"
  | "prompt-too-long"
  | "sandbox-crashed"
  | "bad-input"
  | "internal";

/** A fault as plain data, which survives storage and thread boundaries. */
export interface FaultReport {
  cause: FaultCause;
  /** Names the cause and says what to do about it. */
  message: string;
}

/** An expected failure, with a message written for the user. */
export class Fault extends Error {
  constructor(
    override readonly cause: FaultCause,
    message: string,
  ) {
    super(message);
  }
}

export function reportOf(error: unknown): FaultReport {
  if (error instanceof Fault) return { cause: error.cause, message: error.message };
  return { cause: "internal", message: error instanceof Error ? error.message : String(error) };
}
