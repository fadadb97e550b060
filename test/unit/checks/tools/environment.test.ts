import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { runInEnvironment } from "../../../../src/checks/tools/environment";
import type { Example } from "../../../../src/engine/ports/checks";
import { describeWithCompilers } from "../../../support/compilers";
import { withEnvironment } from "../../../support/environment";
import { workspace } from "../../../support/workspace";
import { never } from "../../../support/signal";
import { folderWith } from "../../../support/folder";
import { example } from "../../../support/checks";

type Space = ReturnType<typeof workspace>;
const run = (space: Space, draft: string, examples: Example[] = [], signal = never) =>
  runInEnvironment(space.withDraft(draft, { name: "half" }), examples, space.files, signal);

const HALF = "def half(n):\n    return n / 2";
const MATHS = { "src/shop/__init__.py": "", "src/shop/maths.py": "«def half(n):\n    pass»\n" };
const unittest = (body: string, head = "") =>
  `import unittest\n${head}\nfrom shop.maths import half\nclass T(unittest.TestCase):\n    def test_half(self):\n        ${body}\n    def test_other(self):\n        self.fail("unrelated")\n`;
const SCRIPT_TEST =
  'const { half } = require("../maths");\nconst assert = require("node:assert");\nit("halves", () => assert.equal(half(4), 2));\nit("other", () => {});\n';
const SCRIPT = "«function half(n) {}»\nmodule.exports = { half };\n";

const PROJECTS: [name: string, tree: Record<string, string>, draft: string][] = [
  ["Python", { ...MATHS, "tests/test_maths.py": unittest("self.assertEqual(half(4), 2)") }, HALF],
  [
    "Node",
    { "maths.js": SCRIPT, "test/maths.test.js": `const { it } = require("node:test");\n${SCRIPT_TEST}` },
    "function half(n) { return n / 2; }",
  ],
  [
    "Mocha",
    {
      "package.json": '{ "scripts": { "test": "mocha" } }',
      "maths.js": SCRIPT,
      "test/maths.js": SCRIPT_TEST,
    },
    "const half = (n) => n / 2;",
  ],
  [
    "Go",
    {
      "go.mod": "module maths\n",
      "maths.go": "package maths\n«func half(n int) int {}»\n",
      "maths_test.go":
        'package maths\nimport "testing"\nfunc TestHalf(t *testing.T) { if half(4) != 2 { t.Fatal(half(4)) } }\n',
    },
    "func half(n int) int { return n / 2 }",
  ],
  [
    "Rust",
    {
      "Cargo.toml": '[package]\nname = "maths"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs":
        "«pub fn half(n: i32) -> i32 { todo!() }»\n#[test]\nfn halves() { assert_eq!(half(4), 2); }\n",
    },
    "pub fn half(n: i32) -> i32 { n / 2 }",
  ],
];

describeWithCompilers("running in the user's environment", () => {
  for (const [name, tree, draft] of PROJECTS) {
    it(`${name}: the tests pass a right draft and fail a wrong one, in a copy`, () =>
      withEnvironment(name === "Rust" ? { XDG_CACHE_HOME: folderWith({}) } : {}, async () => {
        const space = workspace(tree);
        if (name === "Mocha")
          symlinkSync(path.resolve("node_modules"), path.join(space.root, "node_modules"), "junction");
        const before = readdirSync(space.root);
        const right = await run(space, draft);
        assert.equal(right.verdict, "passed", right.summary);
        assert.match(right.summary, /^Passed 1 test /);
        const wrong = await run(space, draft.replace("n / 2", "n * 77"));
        assert.equal(wrong.verdict, "failed", wrong.summary);
        assert.equal(wrong.failures.length, 1);
        assert.match(wrong.failures[0]!, /308/);
        assert.deepEqual(readdirSync(space.root), before);
        assert.equal(readFileSync(space.source.path, "utf8"), space.source.text);
      }));
  }

  it("gives no credit to tests that import the original, or never call the target", async () => {
    const space = workspace({ ...MATHS, "src/shop/maths.py": `«${HALF}»\n`, "test_maths.py": "" });
    const original = `import sys; sys.path.insert(0, ${JSON.stringify(path.join(space.root, "src"))})`;
    for (const text of [unittest("self.assertEqual(half(4), 2)", original), unittest("assert half")]) {
      writeFileSync(path.join(space.root, "test_maths.py"), text.replace('self.fail("unrelated")', "pass"));
      const report = await run(space, HALF.replace("/", "*"));
      assert.deepEqual(
        [report.verdict, report.summary],
        ["untested", "The tests pass even with this code broken, so they do not check it"],
      );
    }
  });

  it("does not blame the draft for tests that cannot run", async () => {
    const report = await run(
      workspace({ ...MATHS, "test_maths.py": unittest("half(1)", "import absent_package") }),
      HALF,
    );
    assert.equal(report.verdict, "untested");
    assert.match(report.summary, /absent_package/);
  });

  it("runs Python examples with files and siblings, but not the file's top-level work", async () => {
    const space = workspace({
      "shop/__init__.py": "",
      "shop/two.txt": "2",
      "shop/data.py":
        "import pathlib\ndef two():\n    return int(pathlib.Path(__file__).with_name('two.txt').read_text())\n",
      "shop/maths.py": "from .data import two\n«def half(n):\n    pass»\nraise SystemExit(input())\n",
    });
    const examples = [example("half(1)", "0.50"), example("half('a')", "TypeError", "raises")];
    assert.match((await run(space, HALF.replace("2", "two()"), examples)).summary, /^Passed 2 of 2 examples/);
    assert.deepEqual((await run(space, HALF.replace("2", "4"), examples)).failures, [
      "half(1) must give 0.50, but returned 0.25",
    ]);
    assert.match(
      (await run(space, `import absent_package\n${HALF.replace("2", "absent_package.two")}`, examples))
        .failures[0]!,
      /absent_package/,
    );
  });

  it("runs TypeScript examples with Node's modules and installed packages", async () => {
    const space = workspace({
      ".gitignore": "node_modules\n",
      "node_modules/two/index.js": "module.exports = require('node:fs').existsSync(__filename) ? 2 : 0;\n",
      "divide.ts": "export const divide = (a: number, b: number) => a / b;\n",
      "maths.ts":
        'import two from "two";\nimport { divide } from "./divide";\n«export async function half(n: number) {}»\n',
    });
    const draft =
      "export async function half(n: number) { if (n < 0) throw new RangeError('no'); return [divide(n, two)]; }";
    const examples = [example("half(1)", "[0.5]"), example("half(-1)", "RangeError", "raises")];
    assert.match((await run(space, draft, examples)).summary, /^Passed 2 of 2 examples/);
    assert.equal((await run(space, draft.replace("two)", "4)"), examples)).verdict, "failed");
  });

  it("runs nothing in a workspace that is not trusted", async () => {
    const space = workspace(MATHS);
    space.source.trusted = false;
    assert.match((await run(space, HALF, [example("half(1)", "0.5")])).summary, /not trusted/);
  });

  it("ends the draft when it is stopped", async () => {
    const space = workspace(MATHS);
    const pulse = path.join(folderWith({}), "pulse");
    const draft = `def half(n):\n    import time\n    while True:\n        with open(${JSON.stringify(pulse)}, "a") as f: f.write(".")\n        time.sleep(0.01)`;
    const stop = new AbortController();
    const running = run(space, draft, [example("half(1)", "1")], stop.signal);
    await Promise.race([
      running,
      (async () => {
        for (let n = 0; n < 1000 && !existsSync(pulse); n++) await setTimeout(20);
      })(),
    ]);
    stop.abort();
    await assert.rejects(running, { name: "AbortError" });
    const beats = readFileSync(pulse, "utf8");
    await setTimeout(100);
    assert.equal(readFileSync(pulse, "utf8"), beats);
  });
});
