import assert from "node:assert/strict";
import path from "node:path";
import { Fault } from "../../../src/fault";
import { EngineThread } from "../../../src/worker/thread";

describe("the engine's thread", () => {
  const buffers = { "/a.py": "x = 1" };
  let thread, log;

  beforeEach(() => {
    log = [];
    const host = { unsavedBuffers: async () => buffers, log: (line) => log.push(line) };
    thread = new EngineThread(path.join(__dirname, "fixtures", "worker.cjs"), host);
  });
  afterEach(() => thread.dispose());

  it("keeps a fault's cause", () =>
    assert.rejects(thread.api.locate(), new Fault("bad-input", "There is nothing to refine.")));

  it("reports its death to the call that waits, and starts again", async () => {
    await assert.rejects(thread.api.advance(), { cause: "internal", message: /engine stopped \(.*JSON/ });
    assert.deepEqual(log, ["The engine's thread ended with code 1."]);
    assert.deepEqual(await thread.api.workflow(), buffers);
  });
});
