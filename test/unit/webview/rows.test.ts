import assert from "node:assert/strict";
import { rowsBetween, stretchesOf, withoutHunk } from "../../../src/webview/rows";
import { readExpectation } from "../../../src/webview/words";

describe("the rows of a diff", () => {
  it("take back one hunk and leave the others", () => {
    const rows = rowsBetween("a\nb\nc\nd", "A\nb\nc\nD\ne");
    assert.equal(withoutHunk(rows, 0), "a\nb\nc\nD\ne");
    assert.equal(withoutHunk(rows, 1), "A\nb\nc\nd");
  });

  it("keep a body with blank lines in one hunk, clear of the blank lines below it", () => {
    const rows = rowsBetween("def f():\n  pass\n\n\ng()", "def f():\n  a\n\n  b\n\n\ng()");
    assert.equal(rows.map(({ hunk }) => hunk ?? ".").join(""), ".0000...");
  });

  it("mark the words that changed in a line that is otherwise the same", () => {
    const marked = ({ text, changed }) => changed && [...text].filter((_, index) => changed[index]).join("");
    assert.deepEqual(rowsBetween("return total + 1", "log()\nreturn total + 20").map(marked), [
      "1",
      undefined,
      "20",
    ]);
  });

  it("show an added import and a kept line, and not the file between", () => {
    const file = Array.from({ length: 50 }, (_, line) => `line ${line}`);
    const rows = rowsBetween(file.join("\n"), ["import x", ...file.with(39, "new")].join("\n"));
    const ends = stretchesOf(rows, [30]).map((stretch) => [stretch[0].line, stretch.at(-1).line]);
    assert.deepEqual(ends, [
      [0, 3],
      [30, 30],
      [37, 43],
    ]);
  });
});

describe("a corrected row", () => {
  const check = (typed, kind, text, changes?) =>
    assert.deepEqual(readExpectation(typed, { status: "returned", changes }), { kind, text });

  it("is a value", () => check(" [1, 2] ", "value", "[1, 2]"));
  it("is a value that only sounds like an error", () => check("raised_total", "value", "raised_total"));
  it("is a named error", () => check("raises ValueError", "raises", "ValueError"));
  it("is any error", () =>
    ["throws", "raises an error", "error"].forEach((typed) => check(typed, "raises", "")));
  it("is a change to an argument", () =>
    check("cart.items = []", "changes", "cart.items = []", "cart.items = [1]"));
});
