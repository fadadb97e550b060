import assert from "node:assert/strict";
import { readExamples } from "../../../../src/checks/examples/read";
import { exampleLines } from "../../../../src/checks/examples/write";

const example = (expression, kind, text, setup?) => ({
  ...(setup && { setup }),
  expression,
  expected: { kind, text },
  origin: "confirmed",
});

async function readBack(language, examples) {
  const lines = exampleLines(language, examples);
  const comment =
    language === "python"
      ? `    """Does it.\n\n${lines.map((line) => `    ${line}\n`).join("")}    """`
      : `/**\n * Does it.\n${lines.map((line) => ` * ${line}\n`).join("")} */`;
  const source = { path: "a", language, text: "", trusted: false };
  const read = await readExamples(source, comment, { name: "f" }, "confirmed");
  assert.deepEqual(read.unread, []);
  return read.examples.map((one) => ({
    ...one,
    expected: { kind: one.expected.kind, text: one.expected.text },
  }));
}

describe("writing examples", () => {
  it("uses each language's own style", () => {
    assert.deepEqual(exampleLines("python", [example("f(1)", "value", "2")]), [">>> f(1)", "2"]);
    assert.deepEqual(exampleLines("javascript", [example("f(1)", "value", "2")]), ["@example f(1) // => 2"]);
  });

  it("writes doctests that read back", async () => {
    const examples = [
      example("f([])", "value", "None"),
      example(String.raw`f('a\nb')`, "value", String.raw`'"""\\'`),
      example("f(1)", "value", "{1, 2}"),
      example("f(2)", "value", '"text"'),
      example("f(-1)", "raises", "ValueError: below 0"),
      example("f(-2)", "raises", "KeyError"),
      example("f(-3)", "raises", ""),
      example("f(xs)", "value", "[1]", "xs = [\n  1,\n]"),
    ];
    assert.deepEqual(await readBack("python", examples), examples);
  });

  it("writes @example tags that read back", async () => {
    const examples = [
      example("f([])", "value", "undefined"),
      example("f(1)", "value", 'new Map([["a", { b: -1n }]])'),
      example("f(-1)", "raises", "RangeError: below: 0"),
      example("f(-3)", "raises", ""),
      example("f(xs)", "value", "[1]", "const xs = [1];"),
      example("f(xs)", "value", "[2]", "const xs = [2];"),
    ];
    assert.deepEqual(await readBack("typescript", examples), examples);
  });

  it("never ends the comment", () => {
    assert.deepEqual(exampleLines("typescript", [example('f("*/")', "value", "1")]), [
      '@example f("*\\/") // => 1',
    ]);
  });

  it("shows a change by looking at what changed", async () => {
    assert.deepEqual(await readBack("python", [example("f(xs)", "changes", "xs = [1, 2]", "xs = [2, 1]")]), [
      example("xs", "value", "[1, 2]", "xs = [2, 1]\nf(xs)"),
    ]);
  });
});
