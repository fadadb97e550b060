import assert from "node:assert/strict";
import path from "node:path";
import { behaviourChanges, bestIteration, openQuestion, suspectExamples } from "../../../src/engine/offer";
import { fence } from "../../support/edit";
import { body, scripted, story } from "../../support/engine";
import { folderWith } from "../../support/folder";

const SIGN = 'def sign(n):\n    """\n    >>> sign(4)\n    1\n    >>> sign(-4)\n    -1\n    """\n';
const RIGHT = body("return 1 if n > 0 else -1");
const HALF = 'def half(n: int) -> int:\n    """Half of n."""\n';
const HARSH = { score: 20, findings: [{ line: 2, category: "edge case", message: "Mind odd numbers." }] };

async function loop(text, script, options = {}) {
  const session = await scripted("a.py", text, script, options);
  return { ...session, run: await session.advance() };
}

describe("the loop, with examples", () => {
  it("stops at a draft that passes, and spends nothing more", async () => {
    const { run, requests } = await loop(SIGN, { drafts: [RIGHT] });
    assert.deepEqual([story(run), run.stopReason, run.status], [["first passed"], "good", "waiting"]);
    assert.equal(run.iterations[0].review.summary, "Passed 2 of 2 examples");
    assert.deepEqual(
      [requests.drafts[0].temperature, requests.reviews.length, requests.calls.length],
      [0, 0, 0],
    );
  });

  it("answers wrong output with samples that never see it, then a last repair", async () => {
    const { run, requests } = await loop(
      SIGN,
      { drafts: [body("return 1"), body("return 77"), body("return 78"), RIGHT] },
      { maxIterations: 4 },
    );
    assert.deepEqual(story(run), [
      "first wrong-output",
      "sample wrong-output",
      "sample wrong-output",
      "repair passed",
    ]);
    assert.equal(requests.drafts[1].prompt, requests.drafts[0].prompt);
    assert.notEqual(requests.drafts[1].seed, requests.drafts[2].seed);
    assert.ok(requests.drafts[3].prompt.startsWith(requests.drafts[0].prompt));
    assert.match(requests.drafts[3].prompt, /return 1\n[^]*sign\(-4\) must give -1, but it gives 1/);
  });

  it("repairs a mechanical error with its message", async () => {
    const { run, requests } = await loop(SIGN, { drafts: [body("return signum(n)"), RIGHT] });
    assert.deepEqual(story(run), ["first unknown-name", "repair passed"]);
    assert.ok(requests.drafts[1].prompt.includes(run.iterations[0].review.findings[0].message));
    assert.equal(run.iterations[0].review.findings[0].line, 8);
    assert.ok(requests.drafts[1].temperature > 0);
  });

  it("shows a draft to repair exactly as the model wrote it, so that the server's cache serves", async () => {
    const wrong = body("return signum(n)");
    const { requests } = await loop(SIGN, { drafts: [wrong, RIGHT] });
    const [first, repair] = requests.drafts;
    const written = { role: "assistant", content: `${first.prefill}${wrong}\n\`\`\`` };
    assert.deepEqual(repair.messages.slice(0, -1), [...first.messages, written]);
  });

  it("repairs a crash only in a draft that gives no wrong answer", async () => {
    for (const [value, next] of [
      ["1", "repair passed"],
      ["7", "sample passed"],
    ]) {
      const { run } = await loop(SIGN, { drafts: [body(`return ${value} if n > 0 else n[0]`), RIGHT] });
      assert.equal(story(run)[1], next);
    }
  });

  for (const cap of [1, 2, 50]) {
    it(`keeps to a cap of ${cap}`, async () => {
      const { run } = await loop(SIGN, { drafts: [body("return 0")] }, { maxIterations: cap });
      assert.deepEqual([run.iterations.length, run.stopReason], [cap, "cap"]);
    });
  }

  it("stops when neither a repair nor a sample moves", async () => {
    const { run } = await loop(SIGN, { drafts: [body("return (n")] });
    assert.deepEqual(
      [story(run), run.stopReason],
      [["first syntax", "repair syntax", "sample syntax"], "no-progress"],
    );
  });

  it("never offers a reply that was cut off", async () => {
    const { run } = await loop(SIGN, { drafts: [{ text: body("return n"), cutOff: true }, RIGHT] });
    assert.deepEqual([story(run), bestIteration(run)], [["first no-code", "sample passed"], 1]);
  });

  it("keeps the offer unless a later draft passes all that it passed", async () => {
    const { run } = await loop(
      SIGN,
      { drafts: [body("return 1"), body("return -1"), body("return 0")] },
      { maxIterations: 3 },
    );
    assert.equal(bestIteration(run), 0);
  });

  it("suspects an example that different drafts all miss alike", async () => {
    const text = SIGN.replace("    -1\n", "    -2\n");
    const { run } = await loop(text, { drafts: [RIGHT, body("return n // abs(n)")] });
    assert.deepEqual(
      suspectExamples(run).map(({ example, outcome }) => [example, outcome.shown]),
      [[1, "-1"]],
    );
  });

  it("reads a comment's examples once a draft has named the function", async () => {
    const script = {
      drafts: [fence("def twice(n):\n    return n"), fence("def doubled(n):\n    return 2 * n")],
    };
    const { run } = await loop("# Doubles a number.\n# Input: 2\n# Output: 4\n", script);
    assert.deepEqual(story(run), ["first wrong-output", "sample passed"]);
    assert.match(run.iterations[1].draft.code, /def twice/);
  });

  it("reuses the review of a draft that differs only in layout, at its own lines", async () => {
    const { run } = await loop(
      SIGN,
      { drafts: [body("m = n", "return m.x"), body("m  =  n", "", "return m . x")] },
      { maxIterations: 2 },
    );
    const [first, second] = run.iterations.map(({ review }) => review);
    assert.deepEqual([second.sameAs, second.findings[0].line - first.findings[0].line], [0, 1]);
  });
});

describe("the loop, without examples", () => {
  it("asks the reviewer, at temperature 0, and is never passed", async () => {
    const { run, requests } = await loop(
      HALF,
      { drafts: [body("return n // 2")] },
      { reviewerModel: "judge" },
    );
    assert.deepEqual([story(run), run.stopReason], [["first untested", "sample untested"], "good"]);
    assert.deepEqual(
      requests.reviews.map(({ model, temperature }) => [model, temperature]),
      [["judge", 0]],
    );
    assert.equal(run.iterations[0].review.probes.length, run.probes.length);
  });

  it("survives a malformed review", async () => {
    const { run } = await loop(HALF, { drafts: [body("return n // 2")], reviews: ['{"score": "fine'] });
    assert.deepEqual([run.stopReason, bestIteration(run)], ["nothing-to-ask", 0]);
  });

  it("improves on findings, and takes an improvement that behaves the same", async () => {
    const { run, requests } = await loop(HALF, {
      drafts: [body("return n // 2"), body("return n >> 1")],
      reviews: [HARSH, { score: 90, findings: [] }],
    });
    assert.deepEqual([run.iterations[1].origin, bestIteration(run)], ["improvement", 1]);
    assert.match(requests.drafts[1].prompt, /Mind odd numbers/);
    assert.equal(run.iterations[0].review.findings[0].line, 3);
  });

  it("keeps a draft whose improvement scores no higher, and turns to a comparison", async () => {
    const drafts = [body("return n // 2"), body("return n >> 1"), body("return divmod(n, 2)[0]")];
    const { run } = await loop(HALF, { drafts, reviews: [HARSH] });
    assert.deepEqual(
      [story(run), bestIteration(run)],
      [["first untested", "improvement untested", "sample untested"], 0],
    );
  });

  it("keeps a draft whose improvement is broken, and stops for lack of progress", async () => {
    const { run } = await loop(HALF, {
      drafts: [body("return n // 2"), body("return m"), body("return n // 2")],
      reviews: [HARSH],
    });
    assert.deepEqual([bestIteration(run), run.stopReason], [0, "no-progress"]);
  });

  it("prefers the behaviour that most drafts agree on, and asks about the split", async () => {
    const { run } = await loop(HALF, {
      drafts: [body("return n"), body("return n // 2"), body("return n >> 1")],
    });
    assert.equal(bestIteration(run), 1);
    assert.deepEqual(
      openQuestion(run).options.map(({ iterations }) => iterations),
      [[1, 2], [0]],
    );
  });

  it("asks no question whose answers are the same value", async () => {
    const drafts = [body("xs.sort()", "return len(xs)"), body("return len(xs)")];
    const { run } = await loop("def size(xs: list[int]):\n    pass\n", { drafts });
    assert.deepEqual([run.iterations.length, openQuestion(run)], [3, undefined]);
  });

  it("takes only inputs from the model, never results", async () => {
    const calls = [{ calls: ["half(4)", "half(6) == 3", "other(1)"] }];
    const { run } = await loop("def half(n):\n    pass\n", { drafts: [body("return n // 2")], calls });
    assert.deepEqual([run.probes.map(({ expression }) => expression), run.examples], [["half(4)"], []]);
  });

  it("takes a method's set-up from the model, and drops an input that is itself broken", async () => {
    const text =
      "class Box:\n    def __init__(self, n):\n        self.n = n\n    «def twice(self):\n        pass»\n";
    const lines = ["it = Box(2); it.twice()", "it = Box(n); it.twice()"];
    const { run, requests } = await loop(text, {
      drafts: [body("return self.n * 2")],
      calls: [{ calls: lines }],
    });
    assert.deepEqual(run.probes, [{ setup: "it = Box(2)", expression: "it.twice()" }]);
    assert.deepEqual(
      run.iterations[0].review.probes.map(({ shown }) => shown),
      ["4"],
    );
    const pattern = new RegExp(requests.calls[0].schema.properties.calls.items.pattern);
    assert.deepEqual(
      [lines[0], "it = Box(f(1)); it.add('a'); it.twice()", "it = Box(2); it.twice() == 4"].map((line) =>
        pattern.test(line),
      ),
      [true, true, false],
    );
  });

  it("spends nothing on inputs or samples when the target cannot run", async () => {
    const { run, requests } = await loop("import numpy\n«def mean(xs):\n    pass»\n", {
      drafts: [body("return numpy.mean(xs)")],
    });
    assert.deepEqual([story(run), requests.calls.length], [["first untested"], 0]);
    assert.match(run.iterations[0].review.summary, /^Not run: .*numpy/);
  });
});

describe("a rewrite", () => {
  const OLD = "def half(n: int):\n    return n // 2\n";
  it("fails when it changes behaviour unasked", async () => {
    const { run } = await loop(
      OLD,
      { drafts: [body("return n / 3"), body("return n >> 1")] },
      { instruction: "make it faster" },
    );
    assert.deepEqual(story(run), ["first changed-behaviour", "sample untested"]);
  });

  it("shows the changes that were asked for", async () => {
    const { run } = await loop(
      OLD,
      { drafts: [body("return n // 3")] },
      { instruction: "return a third instead" },
    );
    assert.deepEqual(story(run), ["first untested"]);
    assert.ok(behaviourChanges(run, 0).length > 0);
  });

  it("draws again when the model hands the code back, and gives up in the end", async () => {
    const [same, asked] = [body("return n  //  2"), { instruction: "return a third instead" }];
    const { run } = await loop(OLD, { drafts: [same, body("return n // 3")] }, asked);
    assert.deepEqual([story(run), bestIteration(run)], [["first untested", "sample untested"], 1]);
    const { run: stuck } = await loop(OLD, { drafts: [same] }, asked);
    assert.deepEqual(
      [stuck.iterations.length, stuck.stopReason, bestIteration(stuck)],
      [3, "no-progress", 0],
    );
    const { run: laidOut } = await loop(OLD, { drafts: [same] }, { instruction: "more spacing" });
    assert.equal(laidOut.iterations.length, 1);
  });

  it("may mend a crash", async () => {
    const { run } = await loop("def inverse(n: int):\n    return 1 / n\n", {
      drafts: [body("return 1 / n if n else 0")],
    });
    assert.deepEqual(story(run), ["first untested"]);
  });
});

describe("the planner", () => {
  it("looks up the obvious by itself, then what the model chooses, without repeats", async () => {
    const root = folderWith({
      "units.py": "def metres(feet):\n    return feet * 0.3\n\ndef yards_of(feet):\n    return feet / 3\n",
    });
    const source = { root, path: path.join(root, "a.py") };
    const script = {
      drafts: [body("return to_yards(n)"), body("return n / 3")],
      plans: [{ action: "definition", symbol: "yards_of" }],
    };
    const { run, requests } = await loop(
      'from units import metres\n«def f(n):\n    """Like metres."""»\n',
      script,
      { source, maxIterations: 2 },
    );
    assert.deepEqual(run.lookups.map(({ symbol, found }) => [symbol, found.length > 0]).slice(1), [
      ["yards_of", true],
    ]);
    assert.equal(run.lookups[0].symbol, "to_yards");
    assert.match(requests.drafts[1].prompt, /def yards_of/);
  });
});
