import assert from "node:assert/strict";
import { createModel } from "../../../src/model";
import { listModels, pullModel, type PullProgress } from "../../../src/model/admin";
import { withEnvironment } from "../../support/environment";
import { MOCK_MODEL, sendToken } from "../../support/mock-server";
import { ask, assertFault, REQUEST, useServers } from "../../support/model";
import { never } from "../../support/signal";

describe("the model, on Ollama", () => {
  const { mock, listener } = useServers();

  it("streams the reply so far, and reports its end and its tokens", async () => {
    const server = await mock({ replies: ["return «n» * 2", { text: "return", doneReason: "length" }] });
    const seen: string[] = [];
    const reply = await ask(server.url, { onText: (text) => (seen.push(text), "more") });
    assert.deepEqual(seen, ["return", "return «n»", "return «n» *", "return «n» * 2"]);
    assert.deepEqual([reply.text, reply.cutOff], ["return «n» * 2", false]);
    assert.deepEqual([reply.usage.promptTokens, reply.usage.outputTokens], [100, 4]);
    assert.equal((await ask(server.url)).cutOff, true);
  });

  it("overrides each harmful default, in the warm-up too", async () => {
    const server = await mock({ replies: ["x"] });
    await createModel({ host: server.url, protocol: "ollama" }).warm(MOCK_MODEL, REQUEST.messages, never);
    await ask(server.url, { prefill: "def f(", schema: { type: "object" } });
    const [warmUp, chat] = server.requests.filter(({ path }) => path === "/api/chat").map(({ body }) => body);
    for (const { truncate, shift, think, keep_alive, options } of [warmUp!, chat!]) {
      assert.deepEqual([truncate, shift, think, keep_alive], [false, false, false, "30m"]);
      assert.deepEqual([options.num_ctx, options.repeat_penalty], [4096, 1]);
    }
    assert.deepEqual(warmUp!.messages, REQUEST.messages);
    assert.deepEqual(chat!.messages.at(-1), { role: "assistant", content: "def f(" });
    assert.deepEqual(chat!.format, { type: "object" });
    assert.deepEqual(
      [chat!.options.temperature, chat!.options.seed, chat!.options.num_predict],
      [0.5, 7, 400],
    );
  });

  it("closes the connection once the caller has enough", async () => {
    const server = await mock({ replies: [(response) => sendToken(response, "done")] });
    const reply = await ask(server.url, { onText: () => "enough" });
    assert.deepEqual([reply.text, reply.cutOff], ["done", false]);
    await server.drafts[0]!.closed;
  });

  it("closes the connection on Stop, even before the headers", async () => {
    const stop = new AbortController();
    const server = await mock({ replies: [() => stop.abort(new Error("Stop"))] });
    await assert.rejects(ask(server.url, { signal: stop.signal }), /^Error: Stop$/);
    await server.drafts[0]!.closed;
  });

  it("does not blame the server for the caller's own error", async () => {
    const server = await mock({ replies: ["x"] });
    const onText = () => assert.fail(new TypeError("mine"));
    await assert.rejects(ask(server.url, { onText }), /^TypeError: mine$/);
  });

  it("logs no code", async () => {
    const server = await mock({ replies: ["secret_reply"] });
    const lines: string[] = [];
    await createModel({ host: server.url, protocol: "ollama" }, (line) => lines.push(line)).complete(
      REQUEST,
      never,
    );
    assert.match(
      lines.join("\n"),
      /^mock-coder:1b: read 100 tokens, first token after \d+ ms, wrote 1 by \d+ ms$/,
    );
  });

  it("sends a key, or the name and password in the address", async () => {
    const server = await mock({ replies: ["x"] });
    await ask(server.url, { server: { apiKey: "k3y" } });
    await ask(server.url.replace("//", "//ann:p%40ss@"));
    const sent = server.drafts.map(({ headers }) => headers.authorization);
    assert.deepEqual(sent, ["Bearer k3y", `Basic ${btoa("ann:p@ss")}`]);
  });

  it("goes to loopback directly, and to any other host through the proxy", async () => {
    const server = await mock({ replies: ["direct"] });
    const proxy = await listener((_, response) => response.writeHead(403).end());
    await withEnvironment({ http_proxy: proxy.url, no_proxy: undefined, NO_PROXY: undefined }, async () => {
      assert.equal((await ask(`0.0.0.0:${server.port}`)).text, "direct");
      assert.equal(proxy.connections, 0);
      // The mock's own address, in a form that does not count as loopback.
      await assertFault(ask(`[::ffff:127.0.0.1]:${server.port}`), "unauthorized", /refused/);
      assert.match(proxy.requests[0]!.url!, new RegExp(`^http://.*:${server.port}/api/`));
    });
  });

  it("follows no redirect", async () => {
    const elsewhere = await listener();
    const server = await mock({
      replies: [(response) => response.writeHead(307, { location: elsewhere.url }).end()],
    });
    await assertFault(ask(server.url), "not-a-model-server", /redirects to http:.*set it as the host/);
    assert.equal(elsewhere.connections, 0);
  });

  it("refuses a model that would be forwarded to a cloud, before it sends any code", async () => {
    const server = await mock({ models: [{ name: "helper:latest", remote_host: "https://cloud.example" }] });
    for (const model of ["big:cloud", "big:120b-cloud", "helper", "library/Helper:latest"]) {
      await assertFault(ask(server.url, { model }), "cloud-model", /cloud model/);
      await assertFault(
        ask(server.url, { model, server: { protocol: "openai" } }),
        "cloud-model",
        /cloud model/,
      );
    }
    assert.deepEqual(new Set(server.requests.map(({ path }) => path)), new Set(["/api/tags"]));
  });

  it("pulls a model, and lists those that run on the server", async () => {
    const { url } = await mock({
      models: ["big:cloud", { name: "helper", remote_host: "https://cloud.example" }],
    });
    const server = { host: url, protocol: "ollama" } as const;
    const seen: PullProgress[] = [];
    await pullModel(server, "new:1b", never, (progress) => seen.push(progress));
    assert.deepEqual(
      seen.map(({ completed }) => completed),
      [0, 0, 5e8, 1e9, 1e9],
    );
    assert.deepEqual(await listModels(server, never), [{ name: "new:1b", bytes: 1e9 }]);
  });
});
