import assert from "node:assert/strict";
import fc from "fast-check";
import { catchUp, changeFor, follow, isIntact, track } from "../../../src/editor/tracker";

// The oracle is a text whose every character knows whether it was selected.
const TARGET = "def f():\n    pass";
const DRAFT = ["DRAFT", "DRAFT", "DRAFT"];
const tagged = (text, isTarget = false) => [...text].map((character) => ({ character, isTarget }));
const textOf = (cells) => cells.map(({ character }) => character).join("");
const ink = (cells) => cells.filter(({ character }) => character.trim());

const neighbours = (side) =>
  fc
    .array(fc.constantFrom("", "x = 1  ", "    pass", TARGET), { maxLength: 4 })
    .map((parts) => parts.map((part, index) => `# ${side} ${index}\n${part}\n`).join(""));

const edit = fc.record({
  where: fc.constantFrom("above", "edge", "inside", "below"),
  at: fc.nat(),
  removed: fc.oneof(fc.constant(0), fc.nat(3), fc.nat(40)),
  typed: fc.string({ unit: fc.constantFrom("é", "7", "字", " ", "\n"), maxLength: 5 }),
});

const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ kind: fc.constant("type"), edit }) },
  { weight: 3, arbitrary: fc.constant({ kind: "undo" }) },
  fc.record({ kind: fc.constantFrom("format on save", "rename", "close") }),
  fc.record({ kind: fc.constant("change on disk"), edits: fc.array(edit, { minLength: 1, maxLength: 3 }) }),
);

class Document {
  history = [];

  constructor(above, below) {
    this.cells = this.saved = [...tagged(above), ...tagged(TARGET, true), ...tagged(below && `\n${below}`)];
    const start = above.split("\n").length - 1;
    this.tracked = track(textOf(this.cells), { start, end: start + 2 });
  }

  take({ kind, edit, edits }) {
    if (kind === "type") this.replace(...spliceFor(this.cells, edit));
    if (kind === "undo" && this.history.length > 0) {
      this.replace(...this.history.pop());
      this.history.pop();
    }
    if (kind === "format on save") this.rewrite(formatted(this.cells));
    if (kind === "change on disk") this.rewrite(edits.reduce(edited, this.cells));
    if (kind === "close") this.cells = this.saved;
    if (kind === "close" || kind === "rename") {
      // Both open the document anew, and report no change.
      this.history = [];
      this.tracked = catchUp(this.tracked, textOf(this.cells));
    }
  }

  rewrite(cells) {
    this.replace(0, this.cells.length, cells);
    this.saved = cells;
  }

  replace(from, to, cells) {
    const range = { start: this.position(from), end: this.position(to) };
    this.tracked = follow(this.tracked, { range, text: textOf(cells) });
    this.history.push([from, from + cells.length, this.cells.slice(from, to)]);
    this.cells = [...this.cells.slice(0, from), ...cells, ...this.cells.slice(to)];
  }

  position(offset) {
    const lines = textOf(this.cells.slice(0, offset)).split("\n");
    return { line: lines.length - 1, character: lines.at(-1).length };
  }

  offset({ line, character }) {
    const above = textOf(this.cells).split("\n").slice(0, line);
    return above.reduce((sum, text) => sum + text.length + 1, character);
  }
}

function spliceFor(cells, { where, at, removed, typed }) {
  const first = Math.max(
    0,
    cells.findIndex(({ isTarget }) => isTarget),
  );
  const last = Math.max(first, cells.findLastIndex(({ isTarget }) => isTarget) + 1);
  const between = (low, high) => low + (at % (high - low + 1));
  const from = {
    above: between(0, first),
    edge: at % 2 ? first : last,
    inside: between(first, last),
    below: between(last, cells.length),
  }[where];
  return [from, Math.min(cells.length, from + removed), tagged(typed)];
}

function edited(cells, edit) {
  const [from, to, typed] = spliceFor(cells, edit);
  return cells.toSpliced(from, to - from, ...typed);
}

/** Trims the ends of lines, and puts a blank line before each comment. */
function formatted(cells) {
  const text = textOf(cells);
  return cells.flatMap((cell, index) => {
    if (/^ +(\n|$)/.test(text.slice(index))) return [];
    return cell.character === "#" ? [...tagged("\n"), cell] : [cell];
  });
}

describe("the tracker, under random edits", () => {
  it("loses no typed character and lands nowhere else, in 10,000 sequences", () => {
    const seen = { accepted: 0, asked: 0 };
    const property = (above, below, steps) => {
      const document = new Document(above, below);
      for (const one of steps) document.take(one);
      const { tracked, cells } = document;
      assert.equal(tracked.rows.join("\n"), textOf(cells));
      if (!isIntact(tracked)) return void seen.asked++;
      seen.accepted++;

      const { range, text } = changeFor(tracked.rows, { ...tracked.lines, lines: DRAFT });
      const [from, to] = [document.offset(range.start), document.offset(range.end)];
      assert.equal(textOf(cells.slice(from, to)).replace(/\n$/, ""), TARGET);
      document.replace(from, to, tagged(text, true));
      const others = (all) => ink(all).filter(({ isTarget }) => !isTarget);
      assert.deepEqual(others(document.cells), others(cells));
    };
    fc.assert(
      fc.property(neighbours("above"), neighbours("below"), fc.array(step, { maxLength: 8 }), property),
      {
        seed: 7,
        numRuns: 10_000,
      },
    );
    // A tracker that always asked would be safe, and useless.
    assert.ok(seen.accepted > 3000 && seen.asked > 3000, JSON.stringify(seen));
  });

  it("never asks when only other lines were edited", () => {
    const property = (above, below, edits) => {
      const document = new Document(above, below);
      for (const one of edits) {
        const [from, to, typed] = spliceFor(document.cells, one);
        const touched = document.cells.slice(Math.max(0, from - 1), to + 1);
        if (!touched.some(({ isTarget }) => isTarget)) document.replace(from, to, typed);
      }
      assert.ok(isIntact(document.tracked));
    };
    fc.assert(fc.property(neighbours("above"), neighbours("below"), fc.array(edit), property), {
      seed: 7,
      numRuns: 1000,
    });
  });
});
