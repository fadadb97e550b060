import { Agent, EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";
import type { Server } from "../engine/ports/model";
import type { Fault } from "../fault";
import { faultOfError, faultOfResponse, type Subject } from "./faults";
import { authorizationOf, resolveHost } from "./host";

/** One conversation with a server, for a protocol's client to use. */
export interface Exchange {
  url: string;
  fetch: typeof globalThis.fetch;
  /** Closes the connection, and makes the exchange end with this fault. */
  fail(fault: Fault): void;
}

// A slow CPU can take many minutes over the prompt before it sends a byte.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const direct = new Agent(PATIENT);

/**
 * Runs `work` with a `fetch` of its own, and closes the connection however it ends, which is what frees the
 * server. Throws a `Fault`, or the signal's reason.
 */
export async function exchange<T>(
  subject: Subject,
  signal: AbortSignal,
  work: (exchange: Exchange) => Promise<T>,
): Promise<T> {
  const { url, isLocal } = resolveHost(subject.server.host, subject.server.protocol);
  const closer = new AbortController();
  const closed = AbortSignal.any([signal, closer.signal]);
  const dispatcher = isLocal ? direct : new EnvHttpProxyAgent(PATIENT);
  let isAnswered = false;

  const send = async (target: string, init: RequestInit): Promise<Response> => {
    const response = await fetch(target, {
      method: init.method,
      body: init.body,
      headers: headersFor(subject.server),
      // Following a redirect would send the user's code to a host that they did not choose.
      redirect: "manual",
      signal: closed,
      dispatcher,
    });
    isAnswered = true;
    const fault = await faultOfResponse(response, subject);
    if (fault) closer.abort(fault);
    closed.throwIfAborted();
    return response;
  };

  try {
    const result = await work({
      url,
      fetch: send as unknown as typeof globalThis.fetch,
      fail: (fault) => closer.abort(fault),
    });
    closed.throwIfAborted();
    return result;
  } catch (error) {
    closed.throwIfAborted();
    throw faultOfError(error, subject, isAnswered);
  } finally {
    closer.abort();
    if (!isLocal) void dispatcher.destroy();
  }
}

/** The clients' own headers are dropped: they describe this machine, and hold keys from the environment. */
function headersFor(server: Server): Record<string, string> {
  const authorization = authorizationOf(server);
  return {
    "content-type": "application/json",
    "user-agent": "redraft",
    ...(authorization && { authorization }),
  };
}
