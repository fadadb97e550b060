import assert from "node:assert/strict";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import undiciClock from "undici/lib/util/timers.js";
import { listModels } from "../../../src/model/admin";
import { endsInLoop } from "../../../src/model/repetition";
import { withEnvironment } from "../../support/environment";
import { sendJson, sendLine, sendToken } from "../../support/mock-server";
import { ask, assertFault, useServers } from "../../support/model";
import { never } from "../../support/signal";

describe("a fault of the model server", () => {
  const { mock, listener } = useServers();
  const askOf = async (reply: (response: ServerResponse) => void) =>
    ask((await mock({ replies: [reply] })).url);

  async function closedPort() {
    const server = await mock();
    await server.close();
    return server.url;
  }

  it("down", async () => {
    await assertFault(
      ask(await closedPort()),
      "server-down",
      /127\.0\.0\.1:\d+ \(ECONNREFUSED\).*`ollama serve`/,
    );
  });

  it("down, under WSL or SSH: says which side tried which address", async () => {
    const url = await closedPort();
    await withEnvironment({ WSL_DISTRO_NAME: "Ubuntu" }, () =>
      assertFault(ask(url), "server-down", /tried 127\.0\.0\.1:\d+ from inside WSL \(Ubuntu\).*not Windows/),
    );
    await withEnvironment({ WSL_DISTRO_NAME: undefined, SSH_CONNECTION: "set" }, () =>
      assertFault(ask(url), "server-down", /tried 127\.0\.0\.1:\d+ from the SSH host .*ssh -R/),
    );
  });

  it("killed in mid-stream, then restarted", async () => {
    const server = await mock({ replies: [(response) => sendToken(response, "def")] });
    const onText = () => (void server.close(), "more" as const);
    await assertFault(ask(server.url, { onText }), "stream-broken", /stopped or restarted.*retry/);
    await mock({ port: server.port, replies: ["back"] });
    assert.equal((await ask(server.url)).text, "back");
  });

  it("killed before the headers", () =>
    assertFault(
      askOf((response) => response.destroy()),
      "stream-broken",
      /stopped or restarted/,
    ));

  it("a stream that closes without its last message", () =>
    assertFault(
      askOf((response) => (sendToken(response, "def"), response.end())),
      "stream-broken",
      /before the reply/,
    ));

  it("model missing", async () => {
    const { url } = await mock({ models: [] });
    await assertFault(ask(url, { model: "nope:1b" }), "model-missing", /`ollama pull nope:1b`/);
  });

  for (const [status, error, cause, advice] of [
    [
      500,
      "model requires more system memory (9 GiB) than is available (2 GiB)",
      "out-of-memory",
      /smaller model/,
    ],
    [500, "llama runner process has terminated: signal: killed", "out-of-memory", /smaller model/],
    [
      503,
      "server busy, please try again.  maximum pending requests exceeded",
      "server-busy",
      /Retry in a moment/,
    ],
    [400, "the input length exceeds the context length", "prompt-too-long", /Select less code/],
    [
      400,
      "request (5000 tokens) exceeds the available context size (4096 tokens)",
      "prompt-too-long",
      /Select less/,
    ],
    [401, "unauthorized", "unauthorized", /API key/],
    [500, "something new", "server-error", /The server said: something new/],
  ] as const) {
    it(`HTTP ${status}: ${error}`, () =>
      assertFault(
        askOf((response) => sendJson(response, status, { error })),
        cause,
        advice,
      ));
  }

  it("an error after the first token", async () => {
    const failing = askOf((response) => {
      sendToken(response, "def");
      sendLine(response, { error: "CUDA error: out of memory" });
    });
    await assertFault(failing, "out-of-memory", /CUDA error/);
  });

  for (const [name, status, type, body] of [
    ["a web page", 200, "text/html", "<html>Router login</html>"],
    ["a missing page", 404, "text/html", "<html>Not found</html>"],
    ["another JSON API", 200, "application/json", '{"ok":true}'],
    ["plain text", 200, "text/plain", "hello"],
    ["nothing", 200, "text/plain", ""],
  ] as const) {
    for (const protocol of ["ollama", "openai"] as const) {
      it(`${name} where ${protocol} should be`, async () => {
        const { url } = await listener((_, response) =>
          response.writeHead(status, { "content-type": type }).end(body),
        );
        await assertFault(ask(url, { server: { protocol } }), "not-a-model-server", /Check the host/);
        await assertFault(listModels({ host: url, protocol }, never), "not-a-model-server", /Check the host/);
      });
    }
  }

  it("a server that does not speak HTTP", async () => {
    const { url } = await listener(({ socket }) => socket.end("SSH-2.0-OpenSSH\r\n"));
    await assertFault(ask(url), "not-a-model-server", /Check the host/);
  });

  describe("in its stream", () => {
    const pour = (token: (index: number) => string) => (response: ServerResponse) => {
      let index = 0;
      const timer = setInterval(
        () => Array.from({ length: 50 }, () => sendToken(response, token(index++))),
        1,
      );
      response.on("close", () => clearInterval(timer));
    };

    it("a reply that repeats itself is cut off early", async () => {
      const reply = await askOf(pour((index) => ["    total", " +=", " 1\n"][index % 3]!));
      assert.ok(reply.cutOff && reply.usage.outputTokens < 200);
    });

    it("a reply that never ends is cut off", async () => {
      assert.equal((await askOf(pour((index) => ` ${index}`))).cutOff, true);
    });

    it("Ollama's silent end after one token over and over is a cut-off reply", async () => {
      const reply = await askOf((response) => {
        for (const token of ["x =", ..."0".repeat(31)]) sendToken(response, token);
        response.end();
      });
      assert.equal(reply.cutOff, true);
    });

    it("code that only looks alike is no repetition", () => {
      const cases = Array.from(
        { length: 60 },
        (_, n) => `  case ${n}:\n    return lookUpTheValueInTheLongTable(table, key, fallback);\n`,
      );
      for (const code of [cases.join(""), `${cases.join("")}const zeros = [${"0, ".repeat(100)}`]) {
        for (let end = 0; end <= code.length; end++) assert.equal(endsInLoop(code.slice(0, end)), false);
      }
    });
  });

  describe("over time", () => {
    // A minute passes in 60 ms.
    const realSetTimeout = setTimeout;
    const hurried = (work: () => void, ms: number) => realSetTimeout(work, ms >= 60_000 ? ms / 1000 : ms);
    beforeEach(() => Object.assign(globalThis, { setTimeout: hurried }));
    afterEach(() => Object.assign(globalThis, { setTimeout: realSetTimeout }));

    it("a stream that stalls", () =>
      assertFault(
        askOf((response) => sendToken(response, "def")),
        "stream-broken",
        /stalled.*90 seconds/,
      ));

    it("a server that never answers", async () => {
      const { url } = await listener(() => undefined);
      await assertFault(
        listModels({ host: url, protocol: "ollama" }, never),
        "server-down",
        /did not answer/,
      );
      await assertFault(ask(url), "server-down", /did not answer/);
    });

    it("ten minutes to the first token is no fault", async () => {
      const server = await mock({
        replies: [
          async (response) => {
            // The HTTP client keeps a clock of its own, and starts a timer only at the next tick.
            undiciClock.tick(1000);
            undiciClock.tick(600_000);
            await sleep(600);
            sendLine(response, { message: { content: "at last" }, done: true });
          },
        ],
      });
      assert.equal((await ask(server.url)).text, "at last");
    });
  });
});
