import { type BirpcReturn, createBirpc } from "birpc";
import type { MessagePort, Worker } from "node:worker_threads";
import { Fault, type FaultReport, reportOf } from "../fault";

/** Calls across a thread boundary. A thrown fault arrives as a `Fault` with the same cause. */
export function connect<Remote extends object, Local extends object>(
  port: MessagePort | Worker,
  local: Local,
  eventNames: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    post: (message) => port.postMessage(message),
    on: (receive) => void port.on("message", receive),
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: reportOf(message.e) } : message),
    deserialize: (message: { e?: FaultReport }) =>
      message.e ? { ...message, e: new Fault(message.e.cause, message.e.message) } : message,
    eventNames,
    // A slow CPU may take many minutes over one call.
    timeout: -1,
  });
}
