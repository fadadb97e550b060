import assert from "node:assert/strict";
import type { RequestListener } from "node:http";
import type { ModelRequest, OnText, Server } from "../../src/engine/ports/model";
import { Fault, type FaultCause } from "../../src/fault";
import { createModel } from "../../src/model";
import { startListener } from "./listener";
import { MOCK_MODEL, startMockServer, type MockScript } from "./mock-server";
import { never } from "./signal";

export const REQUEST: ModelRequest = {
  model: MOCK_MODEL,
  messages: [{ role: "user", content: "Write f." }],
  temperature: 0.5,
  seed: 7,
  maxTokens: 400,
};

export function ask(
  host: string,
  options: Partial<ModelRequest> & { server?: Partial<Server>; signal?: AbortSignal; onText?: OnText } = {},
) {
  const { server, signal = never, onText, ...request } = options;
  return createModel({ host, protocol: "ollama", ...server }).complete(
    { ...REQUEST, ...request },
    signal,
    onText,
  );
}

/** Starts servers that are closed after each test of the suite that calls this. */
export function useServers() {
  const open: { close(): unknown }[] = [];
  afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));
  const keep = <T extends { close(): unknown }>(server: T) => (open.push(server), server);
  return {
    mock: async (script?: MockScript) => keep(await startMockServer(script)),
    listener: async (answer?: RequestListener) => keep(await startListener(answer)),
  };
}

export async function assertFault(work: Promise<unknown>, cause: FaultCause, message: RegExp) {
  await assert.rejects(work, (error) => {
    assert.ok(error instanceof Fault, String(error));
    assert.equal(error.cause, cause, error.message);
    assert.match(error.message, message);
    return true;
  });
}
