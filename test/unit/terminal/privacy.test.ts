import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { globbySync } from "globby";
import { assetPath } from "../../../src/assets";
import { EngineThread } from "../../../src/worker/thread";
import { withEnvironment } from "../../support/environment";
import { startListener } from "../../support/listener";
import { MOCK_MODEL } from "../../support/mock-server";
import { RIGHT, STUB, useStub, WRONG } from "./support";

describe("the built bundles, with every tracing variable set", () => {
  const { refine, server, read, write, pathOf } = useStub();
  let tracer: Awaited<ReturnType<typeof startListener>>;
  let env: NodeJS.ProcessEnv;

  beforeEach(async () => {
    tracer = await startListener();
    server().script.replies = [WRONG, RIGHT];
    const values = {
      TRACING: "true",
      TRACING_V2: "true",
      VERBOSE: "true",
      API_KEY: "key",
      ENDPOINT: tracer.url,
    };
    env = { LANGCHAIN_CALLBACKS_BACKGROUND: "false", OPENAI_BASE_URL: tracer.url, http_proxy: tracer.url };
    for (const [name, value] of Object.entries(values))
      env[`LANGSMITH_${name}`] = env[`LANGCHAIN_${name}`] = value;
  });
  afterEach(() => tracer.close());

  /** A script that runs a bundle, and notes every connection that it tries. */
  function watched(bundle: string) {
    write(
      "watch.cjs",
      `const { Socket } = require("node:net");
       const { connect } = Socket.prototype;
       Socket.prototype.connect = function (...args) {
         const [{ host, port }] = args.flat();
         require("node:fs").appendFileSync(__dirname + "/connections", "http://" + host + ":" + port + "\\n");
         return connect.apply(this, args);
       };
       require(${JSON.stringify(assetPath(bundle))});`,
    );
    return pathOf("watch.cjs");
  }

  function assertOnlyTheServer() {
    assert.deepEqual(new Set(read("connections").trim().split("\n")), new Set([server().url]));
    assert.equal(tracer.connections, 0);
  }

  it("the command connects to the chosen server alone, and logs no code", async () => {
    const { stdout, stderr } = await refine(["--json", "--verbose"], { env, script: watched("cli.js") });
    assert.equal(JSON.parse(stdout).verdict, "passed");
    assertOnlyTheServer();
    assert.match(stderr, /first token after/);
    assert.doesNotMatch(stderr, /n \* [23]|Twice n/);
  });

  it("the editor's worker does the same", async () => {
    const lines: string[] = [];
    const ignore = () => undefined;
    const thread = new EngineThread(watched("worker.js"), {
      onRun: ignore,
      onActivity: ignore,
      onPull: ignore,
      log: (line) => lines.push(line),
      unsavedBuffers: async () => ({}),
      definitions: async () => [],
    });
    try {
      const run = await withEnvironment(env, async () => {
        const opened = await thread.api.open({
          source: { path: pathOf("a.js"), language: "javascript", text: STUB, root: pathOf(), trusted: true },
          selection: { start: 0, end: 5 },
          instruction: "",
          settings: { model: MOCK_MODEL, reviewerModel: "", maxIterations: 5, scoreThreshold: 80, seed: 0 },
        });
        return thread.api.advance(opened, { host: server().url, protocol: "ollama" });
      });
      assert.equal(run.iterations[1]?.review?.verdict, "passed");
    } finally {
      await thread.dispose();
    }
    assertOnlyTheServer();
    assert.match(lines.join("\n"), /first token after/);
    assert.doesNotMatch(lines.join("\n"), /n \* [23]|Twice n/);
  });

  it("no bundle holds the tracing client", () => {
    const bundles = globbySync("**/*.js", { cwd: assetPath(), absolute: true });
    assert.ok(bundles.length >= 3);
    for (const file of bundles)
      assert.ok(!readFileSync(file, "utf8").includes("api.smith.langchain.com"), file);
  });
});
