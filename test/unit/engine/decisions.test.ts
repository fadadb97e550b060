import assert from "node:assert/strict";
import { textWith } from "../../../src/engine/draft-text";
import { bestIteration } from "../../../src/engine/offer";
import { Fault } from "../../../src/fault";
import { fence } from "../../support/edit";
import { body, scripted, silence, story } from "../../support/engine";

const DOUBLE = 'X = 1\n\n«def double(n: int):\n    """\n    >>> double(2)\n    4\n    """»\n\nY = 2\n';
const RIGHT = body("return n * 2");
const correction = {
  kind: "example",
  call: { expression: "double(3)" },
  expected: { kind: "value", text: "6" },
};

async function started(drafts, options = {}, text = DOUBLE, file = "a.py") {
  const session = await scripted(file, text, { drafts }, options);
  return { ...session, run: await session.advance() };
}

describe("the user's decision", () => {
  it("ends the run", async () => {
    const { advance } = await started([RIGHT]);
    assert.equal((await advance({ kind: "accept", iteration: 0 })).status, "accepted");
  });

  it("accumulates feedback, with a fresh budget each round", async () => {
    const { advance, requests } = await started([RIGHT, body("return n + n"), body("return n << 1")], {
      maxIterations: 1,
    });
    await advance({ kind: "feedback", iteration: 0, text: "No product." });
    const run = await advance({ kind: "feedback", iteration: 1, text: "No sum." });
    assert.deepEqual(
      [story(run), bestIteration(run)],
      [["first passed", "feedback passed", "feedback passed"], 2],
    );
    assert.match(requests.drafts[2].prompt, /No product[^]*No sum[^]*n \+ n/);
  });

  it("checks every draft again for a corrected row, and goes on from it", async () => {
    const { advance, requests } = await started([body("return n * n"), RIGHT]);
    const run = await advance(correction);
    assert.deepEqual([story(run), bestIteration(run)], [["first wrong-output", "repair passed"], 1]);
    assert.match(requests.drafts[1].prompt, /double\(3\) must give 6, but it gives 9/);
  });

  it("applies the model's finding without trusting a value in it", async () => {
    const findings = [{ line: 2, category: "edge case", message: "double(0) should return 1" }];
    const script = { drafts: [RIGHT, body("return n + n")], reviews: [{ score: 90, findings }] };
    const { advance, requests } = await scripted("a.py", "def double(n):\n    pass\n", script);
    await advance();
    const run = await advance({ kind: "apply-finding", iteration: 0, finding: 0 });
    assert.deepEqual([story(run), run.examples], [["first untested", "feedback untested"], []]);
    assert.match(requests.drafts[1].prompt, /as asked: double\(0\) should return 1/);
  });

  it("still holds a refactoring to the old behaviour once a check's finding is applied", async () => {
    const { advance } = await started(
      [body("return n * 3"), body("return n * 4")],
      { instruction: "simplify", maxIterations: 1 },
      "def double(n: int):\n    return n + n\n",
    );
    const run = await advance({ kind: "apply-finding", iteration: 0, finding: 0 });
    assert.deepEqual(story(run), ["first changed-behaviour", "repair changed-behaviour"]);
  });

  it("asks before feedback overrules an example", async () => {
    const { advance, requests } = await started([RIGHT, body("return n * 2 + 1")]);
    const asked = await advance({ kind: "feedback", iteration: 0, text: "double(2) should return 5" });
    assert.deepEqual([asked.stopReason, asked.conflict.example, requests.drafts.length], ["conflict", 0, 1]);
    const run = await advance({ kind: "drop-example", example: 0 });
    assert.deepEqual([story(run), bestIteration(run)], [["first wrong-output", "feedback passed"], 1]);
  });

  it("asks when every draft that follows the feedback breaks an example", async () => {
    const { advance } = await started([RIGHT, body("return n * 3")], { maxIterations: 2 });
    const asked = await advance({ kind: "feedback", iteration: 0, text: "Make it three times." });
    assert.deepEqual([asked.stopReason, bestIteration(asked)], ["conflict", 0]);
    const run = await advance({ kind: "drop-feedback" });
    assert.deepEqual([run.feedback, run.conflict, run.status], [[], undefined, "waiting"]);
  });

  it("checks the user's own edit, imports included", async () => {
    const { advance, run: first } = await started([RIGHT]);
    const text = `import math\n\n${textWith(first, first.iterations[0].draft).replace("n * 2", "math.floor(n * 2)")}`;
    const run = await advance({ kind: "edit", iteration: 0, text });
    assert.deepEqual([story(run)[1], bestIteration(run)], ["edited passed", 1]);
    assert.equal(textWith(run, run.iterations[1].draft), text);
  });

  it("refuses an edit outside the target", async () => {
    const { advance, run } = await started([RIGHT]);
    for (const outside of ["X = 1", "Y = 2"]) {
      const text = textWith(run, run.iterations[0].draft).replace(outside, "Z = 3");
      await assert.rejects(advance({ kind: "edit", iteration: 0, text }), /only the selected code/);
    }
  });

  it("writes confirmed examples into a docstring", async () => {
    const { advance } = await started([RIGHT], {}, 'def double(n):\n    """Twice."""\n');
    await advance(correction);
    const run = await advance({ kind: "document-examples", iteration: 0 });
    assert.equal(
      run.iterations.at(-1).draft.code,
      'def double(n):\n    """Twice.\n\n    >>> double(3)\n    6\n    """\n    return n * 2',
    );
  });

  it("writes confirmed examples into a doc comment", async () => {
    const code = "function double(n) {\n  return n * 2;\n}";
    const { advance } = await started([fence(code)], {}, "/** Twice. */\nfunction double(n) {}\n", "a.js");
    await advance(correction);
    const run = await advance({ kind: "document-examples", iteration: 0 });
    assert.equal(
      run.iterations.at(-1).draft.code,
      `/**\n * Twice.\n * @example double(3) // => 6\n */\n${code}`,
    );
  });

  it("feeds a failure in the user's environment to the loop, and never goes there by itself", async () => {
    let calls = 0;
    const runInEnvironment = async () => (
      calls++,
      { verdict: "failed", summary: "1 test failed", failures: ["test_big fails"] }
    );
    const { advance, requests } = await started([RIGHT, body("return n + n")], {
      ports: { runInEnvironment },
      source: { trusted: true },
    });
    const run = await advance({ kind: "run-in-environment", iteration: 0 });
    assert.deepEqual([story(run), calls], [["first wrong-output", "repair passed"], 1]);
    assert.match(requests.drafts[1].prompt, /test_big fails/);
  });
});

describe("a run that is cut short", () => {
  it("stops before the first token, and can go on", async () => {
    const { entry, reached } = silence();
    const { engine, advance, id } = await scripted("a.py", DOUBLE, { drafts: [entry, RIGHT] });
    const pending = advance();
    const signal = await reached;
    await engine.stop(id);
    assert.deepEqual([(await pending).stopReason, signal.aborted], ["stopped", true]);
    assert.deepEqual(story(await advance({ kind: "retry" })), ["first passed"]);
  });

  it("shows a checked draft before the reviewer answers, and takes feedback meanwhile", async () => {
    const { entry, reached } = silence();
    const script = { drafts: [RIGHT, body("return n + n")], reviews: [entry, { score: 90, findings: [] }] };
    const { advance, seen } = await scripted("a.py", "def double(n):\n    pass\n", script);
    const pending = advance();
    await reached;
    await new Promise(setImmediate);
    assert.equal(bestIteration(seen.runs.at(-1)), 0);
    const [, run] = await Promise.all([pending, advance({ kind: "feedback", iteration: 0, text: "Add." })]);
    assert.deepEqual([story(run), bestIteration(run)], [["first untested", "feedback untested"], 1]);
  });

  it("keeps its drafts through a fault, and retries from the last step", async () => {
    const down = () => Promise.reject(new Fault("server-down", "No server."));
    const { advance, run } = await started([body("return n"), down, RIGHT]);
    assert.deepEqual([run.stopReason, run.fault.cause, bestIteration(run)], ["fault", "server-down", 0]);
    assert.deepEqual(story(await advance({ kind: "retry" })), ["first wrong-output", "sample passed"]);
  });

  it("streams the code as it is written", async () => {
    const code = "def double(n: int):\n    return n * 2";
    for (const reply of [RIGHT, fence(code)]) {
      const { seen } = await started([reply]);
      assert.equal(seen.activities.findLast(({ text }) => text).text, code);
    }
  });
});
