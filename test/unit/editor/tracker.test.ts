import assert from "node:assert/strict";
import { catchUp, changeFor, follow, isIntact, track } from "../../../src/editor/tracker";

const TEXT = "import os\n\ndef f():\n    pass\n\nprint(1)";
const TARGET = { start: 2, end: 4 };

const change = (from, to, text) => ({
  range: { start: { line: from[0], character: from[1] }, end: { line: to[0], character: to[1] } },
  text,
});

function check(steps, expected, text = TEXT) {
  const next = (tracked, step) => (typeof step === "string" ? catchUp(tracked, step) : follow(tracked, step));
  const tracked = steps.reduce(next, track(text, TARGET));
  assert.equal(isIntact(tracked) ? tracked.lines.start : "edited", expected);
}

describe("tracking a target", () => {
  it("moves with lines added above", () => check([change([0, 9], [0, 9], "\r\nimport re")], 3));
  it("moves with lines removed above", () => check([change([0, 0], [2, 0], "")], 0));
  it("stays for a change below", () => check([change([5, 0], [5, 8], "a\nb")], 2));
  it("moves for Enter at its start", () => check([change([2, 0], [2, 0], "\n")], 3));
  it("stays for Enter at its end", () => check([change([3, 8], [3, 8], "\n    ")], 2));
  it("sees typing inside", () => check([change([2, 6], [2, 6], "x")], "edited"));
  it("sees typing at its very end", () => check([change([3, 8], [3, 8], " # hm")], "edited"));
  it("sees a line added inside", () => check([change([3, 0], [3, 0], "    x = 1\n")], "edited"));
  it("sees it joined to the line above", () => check([change([0, 9], [2, 0], "")], "edited"));
  it("has it back after an undo", () => check([change([2, 6], [2, 6], "x"), change([2, 6], [2, 7], "")], 2));
  it("has it back after a deletion is undone", () =>
    check([change([2, 0], [4, 0], ""), change([2, 0], [2, 0], "def f():\n    pass\n")], 2));
  it("finds it after a formatter rewrites the file", () =>
    check([change([0, 0], [5, 8], "import os\n\n\ndef f():\n    pass\n\n\nprint(1)\n")], 3));
  it("is blind to line ends and a byte order mark", () =>
    check([`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`], 2));
  it("finds it after a change too large to compare", () => check(["x\n".repeat(3000) + TEXT], 3002));
  it("never takes a twin for it", () =>
    check(
      ["import os\n\ndef f():\n    pass"],
      "edited",
      "import os\n\ndef f():\n    pass\n\ndef f():\n    pass",
    ));
});

describe("a line edit as an editor's change", () => {
  const applied = (text, edit) => {
    const tracked = track(text, { start: 0, end: 1 });
    return follow(tracked, changeFor(tracked.rows, edit)).rows.join("\n");
  };

  it("replaces and inserts", () => {
    assert.equal(applied("a\nb\n", { start: 1, end: 2, lines: ["x", "y"] }), "a\nx\ny\n");
    assert.equal(applied("a\nb\n", { start: 0, end: 0, lines: ["x"] }), "x\na\nb\n");
  });

  it("adds no line end to a file that has none", () => {
    assert.equal(applied("a\nb", { start: 1, end: 2, lines: ["x"] }), "a\nx");
    assert.equal(applied("a\nb", { start: 2, end: 2, lines: ["x"] }), "a\nb\nx");
  });
});
