import assert from "node:assert/strict";
import type { Callee } from "../../../src/engine/ports/checks";
import { workspace } from "../../support/workspace";

const PYTHON = {
  "maths.py":
    "«def half(n):\n    pass»\nclass Stack:\n    def push(self, x): ...\n    def pop(self): ...\n    def size(self): ...\n",
  "other.py": "def half(n): return 0\nclass Stack: ...\n",
};
const SCRIPT = {
  "maths.ts": "«export function half(n: number) {}»\n",
  "other.ts": "export function half() {}\n",
};

async function check(tree: Record<string, string>, expected: string[], callee: Callee = { name: "half" }) {
  const { project, source } = workspace(tree);
  const examples = await project.examplesInTests(source, callee);
  assert.ok(examples.every(({ origin }) => origin === "test"));
  const shown = examples.map((one) =>
    [one.setup, `${one.expression} ${one.expected.kind} ${one.expected.text}`].filter(Boolean).join("\n"),
  );
  assert.deepEqual(shown, expected);
}
const python = (test: string, expected: string[], callee?: Callee) =>
  check({ ...PYTHON, "tests/test_maths.py": test }, expected, callee);
const script = (test: string, expected: string[]) => check({ ...SCRIPT, "maths.test.ts": test }, expected);

describe("examples in tests", () => {
  it("reads pytest and unittest", () =>
    python(
      `import pytest
from maths import half
def test_a():
    """Halves."""
    assert half(4) == 2
    with pytest.raises(TypeError):
        half("x")
class T(unittest.TestCase):
    def test_b(self):
        self.assertEqual(half(6), 3)
`,
      ["half(4) value 2", 'half("x") raises TypeError', "half(6) value 3"],
    ));

  it("reads Node's assert and expect", () =>
    script(
      `import { half } from "./maths";
describe("half", () => {
  it("halves", () => {
    assert.equal(half(4), 2);
    expect(half(6)).toEqual(3);
  });
  test("short", () => expect(half(8)).toBe(4));
  it.skip("is off", () => { expect(half(1)).toBe(9); });
});
describe.skip("off", () => { it("too", () => { expect(half(2)).toBe(9); }); });
`,
      ["half(4) value 2", "half(6) value 3", "half(8) value 4"],
    ));

  it("reads the rows of a table", () =>
    python(
      'from maths import half\n@pytest.mark.parametrize("n, want", [(4, 2), pytest.param(5, 0, marks=off), (6, 3)])\ndef test(n, want):\n    assert half(n) == want\n',
      ["half(4) value 2", "half(6) value 3"],
    ));

  it("sees through aliases and modules", async () => {
    await python("import maths as m\ndef test():\n    assert m.half(4) == 2\n", ["half(4) value 2"]);
    await script('import { half as h } from "./maths.js";\nit("a", () => { expect(h(4)).toBe(2); });', [
      "half(4) value 2",
    ]);
  });

  it("leaves a namesake alone", async () => {
    await python("from other import half\ndef test():\n    assert half(4) == 0\n", []);
    await python(
      "import maths\nfrom other import half\ndef test():\n    assert maths.half(4) == 2\n    assert half(4) == 0\n",
      ["half(4) value 2"],
    );
    await script('import { half } from "./other";\nit("a", () => { expect(half(4)).toBe(0); });', []);
  });

  it("leaves what depends on a fixture, a mock, a mark or a condition", () =>
    python(
      `from maths import half
BIG = 8
def test_fixture(rounding):
    assert half(1) == 0
@pytest.mark.xfail
def test_marked():
    assert half(2) == 0
def test_patched():
    configure("down")
    assert half(3) == 0
def test_branch():
    if BIG:
        assert half(4) == 0
def test_global():
    assert half(BIG) == 4
class TestHook:
    def setup_method(self): configure("up")
    def test_it(self):
        assert half(5) == 0
`,
      [],
    ));

  it("leaves a comparison that is not asserted, and a result that is not written out", () =>
    python(
      "from maths import half, Stack\ndef test_a():\n    same = half(4) == 9\ndef test_b():\n    want = 'x'\n    assert half(4) == want\n    assert half(4) == Stack()\n",
      [],
    ));

  it("keeps a method's set-up, and stops where it would lose a change", () =>
    python(
      "from maths import Stack\ndef test():\n    s = Stack()\n    s.push(1)\n    assert s.size() == 1\n    assert s.pop() == 1\n    assert s.size() == 0\n",
      ["s = Stack()\ns.push(1)\ns.size() value 1"],
      { name: "size", owner: "Stack" },
    ));
});
