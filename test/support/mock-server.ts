import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const MOCK_MODEL = "mock-coder:1b";
export const APPROVAL = '{"findings":[],"score":95}';

/** A function takes over the response, to act out a fault. */
export type MockReply = string | { text: string; doneReason?: string } | ((response: ServerResponse) => void);

export interface ChatBody {
  model: string;
  messages: { role: string; content: string }[];
  format?: { properties?: Record<string, unknown> };
  options: Record<string, number>;
  [field: string]: unknown;
}

export interface MockRequest {
  path: string;
  kind: "draft" | "structured" | "warm-up" | "other";
  headers: IncomingHttpHeaders;
  body: ChatBody;
  /** Every message's content, joined. */
  prompt: string;
  /** Resolves when the response has ended or the client has gone. */
  closed: Promise<unknown>;
}

/** Read on each request, so a test may change `server.script` as it goes. */
export interface MockScript {
  /** Answers to drafting requests, in turn. The last one repeats. */
  replies?: MockReply[];
  /** Answers a request with a `format` schema. Undefined gives an approving review. */
  structured?: (request: MockRequest) => MockReply | undefined;
  /** What /api/tags lists. Once it is given, any other model is missing. */
  models?: (string | { name: string; size?: number; remote_host?: string })[];
  /** Before the headers of a reply. */
  delayMs?: number;
  /** Between its tokens. */
  tokenDelayMs?: number;
  /** To come back where an earlier server was. */
  port?: number;
}

export interface MockServer {
  url: string;
  port: number;
  script: MockScript;
  requests: MockRequest[];
  /** The drafting requests among `requests`. */
  readonly drafts: MockRequest[];
  /** Cuts every open connection too, as a killed server does. */
  close(): Promise<void>;
}

/** A scripted Ollama on a free loopback port. */
export async function startMockServer(script: MockScript = {}): Promise<MockServer> {
  const requests: MockRequest[] = [];
  const drafts = () => requests.filter(({ kind }) => kind === "draft");
  const models = () =>
    (script.models ?? [MOCK_MODEL]).map((model) => ({
      size: 1e9,
      ...(typeof model === "string" ? { name: model } : model),
    }));

  function replyTo(request: MockRequest): MockReply {
    if (request.kind === "warm-up") return { text: "", doneReason: "length" };
    if (request.kind === "structured") return script.structured?.(request) ?? APPROVAL;
    return script.replies?.[drafts().length - 1] ?? script.replies?.at(-1) ?? "";
  }

  async function answer(request: MockRequest, response: ServerResponse) {
    const { model } = request.body;
    if (request.path === "/api/tags") return sendJson(response, 200, { models: models() });
    if (request.path === "/api/pull") {
      script.models = [...models(), String(request.body.name)];
      return pull(response, script);
    }
    if (request.path !== "/api/chat" && request.path !== "/api/show") {
      return response.writeHead(404).end("404 page not found");
    }
    if (script.models && !models().some(({ name }) => name === model)) {
      return sendJson(response, 404, { error: `model '${model}' not found` });
    }
    if (request.path === "/api/show") return sendJson(response, 200, { capabilities: ["completion"] });
    const reply = replyTo(request);
    if (script.delayMs) await sleep(script.delayMs, undefined, { ref: false });
    if (typeof reply === "function") return reply(response);
    return stream(response, typeof reply === "string" ? { text: reply } : reply, script);
  }

  const server = createServer(async (incoming, response) => {
    const closed = once(response, "close");
    const body = (await json(incoming).catch(() => ({}))) as ChatBody;
    const path = incoming.url!;
    const prompt = body.messages?.map(({ content }) => content).join("\n") ?? "";
    const request = { path, kind: kindOf(path, body), headers: incoming.headers, body, prompt, closed };
    requests.push(request);
    await answer(request, response);
  });
  await once(server.listen(script.port ?? 0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    script,
    requests,
    get drafts() {
      return drafts();
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

export function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export function sendLine(response: ServerResponse, line: object) {
  if (!response.headersSent) response.writeHead(200, { "content-type": "application/x-ndjson" });
  response.write(`${JSON.stringify(line)}\n`);
}

export function sendToken(response: ServerResponse, content: string) {
  sendLine(response, { message: { role: "assistant", content }, done: false });
}

function kindOf(path: string, body: ChatBody): MockRequest["kind"] {
  if (path !== "/api/chat") return "other";
  if (body.options?.num_predict === 1) return "warm-up";
  return body.format ? "structured" : "draft";
}

async function stream(
  response: ServerResponse,
  reply: { text: string; doneReason?: string },
  script: MockScript,
) {
  const tokens = reply.text.match(/[^\S\n]*\S+|\s/g) ?? [];
  for (const token of tokens) {
    if (response.destroyed) return;
    sendToken(response, token);
    if (script.tokenDelayMs) await sleep(script.tokenDelayMs);
  }
  sendLine(response, {
    message: { role: "assistant", content: "" },
    done: true,
    done_reason: reply.doneReason ?? "stop",
    prompt_eval_count: 100,
    eval_count: tokens.length,
  });
  response.end();
}

async function pull(response: ServerResponse, script: MockScript) {
  sendLine(response, { status: "pulling manifest" });
  for (const completed of [0, 5e8, 1e9]) {
    sendLine(response, { status: "pulling 1a2b", digest: "sha256:1a2b", total: 1e9, completed });
    if (script.delayMs) await sleep(script.delayMs, undefined, { ref: false });
  }
  sendLine(response, { status: "success" });
  response.end();
}
