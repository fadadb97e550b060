import assert from "node:assert/strict";
import fc from "fast-check";
import { edited } from "../../../support/edit";

const FILES = [
  {
    file: "a.py",
    before: ['"""Módulo 🎉."""', "import os", "", "def one():", "    return 1", ""],
    targets: [
      ["def f(n):", '    """Doc."""', "    pass"],
      ["# f(n): twice n"],
      ["def f(n):", "    return n"],
    ],
    after: ["", "def last():", "    return 9"],
    fragments: [
      "def f(n):\n    return n * 2",
      "def g(x):\n  return math.pi",
      "    return n",
      "def one():\n    return 100",
      "def last():\n    return 900",
      "import math",
      "from os import path",
      "print(f(1))",
      "class K:\n    pass",
      "    # ... rest of the code",
      '"unclosed',
      "def f(n",
    ],
    isImport: /^(import|from) /,
  },
  {
    file: "a.ts",
    before: ['import { a } from "./a";', "class Box {", "  one() {", "    return 1;", "  }"],
    targets: [
      ["  /** Doc. */", "  f(n: number) {}"],
      ["  // f(n): twice n", ""],
      ["  f(n: number) {", "    return n;", "  }"],
    ],
    after: ["  last() {", "    return 9;", "  }", "}"],
    fragments: [
      "f(n) {\n  return n * 2;\n}",
      "function g(x) {\n  return b(x);\n}",
      "  return n;\n}",
      "class Box {\n  one() { return 100; }\n  f(n) { return 0; }\n}",
      'import { a, b } from "./a";',
      "console.log(f(1));",
      "}",
      '"unclosed',
      "const last = 900;",
    ],
    isImport: /^import /,
  },
];
const NOISE = [
  "```",
  "```python",
  "```ts",
  "Here is the code you asked for:",
  "That's how it works.",
  "<think>",
  "</think>",
  "",
  "\r",
];

describe("any reply", () => {
  for (const { file, before, targets, after, fragments, isImport } of FILES) {
    it(`changes nothing outside the target of ${file} but for imports`, async () => {
      const property = fc.asyncProperty(
        fc.constantFrom(...targets),
        fc.array(fc.constantFrom(...fragments, ...NOISE), { maxLength: 8 }),
        fc.constantFrom("\n", "\r\n"),
        fc.constantFrom("", "\uFEFF"),
        async (target, parts, ending, mark) => {
          const text = mark + [...before, `«${target.join(ending)}»`, ...after].join(ending);
          const result = await edited(file, text, parts.join("\n"));
          if (/^The (reply|file) /.test(result)) return;
          assert.ok(result.startsWith(mark) && result.endsWith(ending + after.join(ending)));
          const lines = result.slice(mark.length).split(ending);
          const kept = lines.filter((line) => before.includes(line) || !isImport.test(line));
          assert.deepEqual(kept.slice(0, before.length + 1), [...before, target[0]]);
          assert.ok(!lines.some((line) => /[\r\n]|```|Here is the code/.test(line)), result);
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 1000 });
    });
  }
});
