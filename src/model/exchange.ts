import { Agent, EnvHttpProxyAgent, fetch, type Dispatcher, type RequestInit, type Response } from "undici";
import type { Server } from "../engine/ports/model";
import { Fault } from "../fault";
import { faultOfConnection, faultOfResponse, faultOfStream, type Subject } from "./faults";
import { authorizationOf, resolveHost } from "./host";

/** One conversation with a server, for a protocol's client to use. */
export interface Exchange {
  url: string;
  fetch: typeof globalThis.fetch;
  /** Closes the connection, and makes the exchange throw this. */
  fail(error: unknown): void;
}

const QUICK_SECONDS = 60;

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
  const agent = isLocal ? new Agent() : proxyAgent();
  const closer = new AbortController();
  const closed = AbortSignal.any([signal, closer.signal]);

  // The fault travels as the reason for the abort, because the clients wrap and reword what `fetch` throws.
  const failWith = (fault: Fault): never => {
    closer.abort(fault);
    throw fault;
  };
  const send = async (target: string, { method, body }: RequestInit): Promise<Response> => {
    const response = await fetch(target, {
      method,
      body,
      headers: headersFor(subject.server),
      // Following a redirect would send the user's code to a host that they did not choose.
      redirect: "manual",
      signal: closed,
      dispatcher: agent.compose(withoutTimeouts),
    }).catch((error: unknown) => failWith(faultOfConnection(error, subject)));
    const fault = await faultOfResponse(response, subject);
    return fault ? failWith(fault) : response;
  };

  try {
    const fail = (error: unknown): void => closer.abort(error);
    const result = await work({ url, fetch: send as unknown as typeof globalThis.fetch, fail });
    closed.throwIfAborted();
    return result;
  } catch (error) {
    closed.throwIfAborted();
    throw error instanceof Fault ? error : faultOfStream(error, subject);
  } finally {
    closer.abort();
    void agent.destroy();
  }
}

/** An exchange that needs no model, and so has no reason to be slow. */
export function quickExchange<T>(
  server: Server,
  signal: AbortSignal,
  work: (exchange: Exchange) => Promise<T>,
): Promise<T> {
  return exchange({ server }, signal, (connection) => {
    const message = `${connection.url} did not answer in ${QUICK_SECONDS} seconds. Check the host, or restart the server.`;
    const timer = setTimeout(() => connection.fail(new Fault("server-down", message)), QUICK_SECONDS * 1000);
    return work(connection).finally(() => clearTimeout(timer));
  });
}

/** A slow CPU can take many minutes over the prompt before it sends a byte. */
const withoutTimeouts: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
  dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);

function proxyAgent(): Dispatcher {
  try {
    // Most proxies tunnel to port 443 only, so plain HTTP is forwarded instead.
    return new EnvHttpProxyAgent({ proxyTunnel: false });
  } catch {
    throw new Fault("bad-input", "HTTP_PROXY or HTTPS_PROXY is not a URL. Write it like http://proxy:3128.");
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
