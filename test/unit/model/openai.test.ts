import assert from "node:assert/strict";
import type { ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { once } from "node:events";
import { listModels } from "../../../src/model/admin";
import { withEnvironment } from "../../support/environment";
import { sendJson } from "../../support/mock-server";
import { ask, assertFault, useServers } from "../../support/model";
import { never } from "../../support/signal";

describe("the model, on an OpenAI-compatible server", () => {
  const { listener } = useServers();
  const server = { protocol: "openai" } as const;
  const token = (content: string, finish_reason?: string) => ({
    choices: [{ delta: { content }, finish_reason }],
  });

  function send(response: ServerResponse, ...events: object[]) {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
    return response;
  }

  async function serve(chat: (response: ServerResponse) => unknown) {
    const bodies: Record<string, unknown>[] = [];
    const started = await listener(async (request, response) => {
      if (request.url === "/v1/models") return sendJson(response, 200, { data: [{ id: "served" }] });
      if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
      bodies.push((await json(request)) as Record<string, unknown>);
      chat(response);
    });
    return Object.assign(started, { bodies });
  }

  it("sends the prefill and the schema, and reads text, end and tokens", async () => {
    const usage = { choices: [], usage: { prompt_tokens: 12, completion_tokens: 2 } };
    const { url, bodies } = await serve((response) =>
      send(response, token("a"), token("b", "length"), usage).end("data: [DONE]\n\n"),
    );
    const reply = await ask(url, { server, prefill: "def", schema: { type: "object" } });
    assert.deepEqual([reply.text, reply.cutOff, reply.usage.promptTokens], ["ab", true, 12]);
    const { messages, continue_final_message, response_format } = bodies[0]!;
    assert.deepEqual((messages as object[]).at(-1), { role: "assistant", content: "def" });
    assert.equal(continue_final_message, true);
    assert.deepEqual(response_format, {
      type: "json_schema",
      json_schema: { name: "answer", schema: { type: "object" } },
    });
  });

  it("sends its own key, and nothing from OpenAI's variables", async () => {
    const { url, requests } = await serve((response) => send(response, token("a", "stop")).end());
    await withEnvironment({ OPENAI_API_KEY: "private", OPENAI_ORG_ID: "private" }, async () => {
      await ask(url, { server });
      await ask(url, { server: { ...server, apiKey: "k3y" } });
    });
    assert.doesNotMatch(JSON.stringify(requests.map(({ headers }) => headers)), /private/);
    assert.equal(requests.at(-1)!.headers.authorization, "Bearer k3y");
  });

  it("closes the connection once the caller has enough, and on Stop", async () => {
    const closed: Promise<unknown>[] = [];
    const { url } = await serve((response) => closed.push(once(send(response, token("a")), "close")));
    assert.equal((await ask(url, { server, onText: () => "enough" })).cutOff, false);
    const stop = new AbortController();
    const onText = () => (stop.abort(new Error("Stop")), "more" as const);
    await assert.rejects(ask(url, { server, signal: stop.signal, onText }), /^Error: Stop$/);
    assert.equal((await Promise.all(closed)).length, 2);
  });

  it("names the cause of a fault", async () => {
    const askOf = async (chat: (response: ServerResponse) => unknown) =>
      ask((await serve(chat)).url, { server });
    const missing = { error: { message: "The model `x` does not exist." } };
    await assertFault(
      askOf((response) => sendJson(response, 404, missing)),
      "model-missing",
      /Load it there/,
    );
    await assertFault(
      askOf((response) => send(response, token("a")).end()),
      "stream-broken",
      /before the reply/,
    );
    const tooLong = { error: { message: "This model's maximum context length is 4096 tokens." } };
    await assertFault(
      askOf((response) => send(response, tooLong).end()),
      "prompt-too-long",
      /Select less/,
    );
  });

  it("lists the server's models", async () => {
    const { url } = await serve(() => undefined);
    assert.deepEqual(await listModels({ host: url, ...server }, never), [{ name: "served", bytes: 0 }]);
  });
});
