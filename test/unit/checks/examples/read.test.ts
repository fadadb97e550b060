import assert from "node:assert/strict";
import { readExamples } from "../../../../src/checks/examples/read";

const PYTHON = { language: "python", path: "mod.py", text: "def f(x, y=0):\n    pass\n" };
const SCRIPT = { language: "typescript", path: "mod.ts", text: "function f(x, y = 0) {}\n" };

/** Each result is `setup | expression -> value`, with `!` for an error, or `? line` for an unread line. */
function check(file, text, expected, { callee = { name: "f" }, origin = "comment" } = {}) {
  it(JSON.stringify(text), async () => {
    const { examples, unread } = await readExamples({ ...file, trusted: false }, text, callee, origin);
    const shown = examples.map(({ setup, expression, expected: { kind, text, directives } }) =>
      [setup && `${setup} |`, expression, kind === "raises" ? "!" : "->", text, directives]
        .filter(Boolean)
        .join(" "),
    );
    assert.deepEqual([...shown, ...unread.map((line) => `? ${line}`)], expected);
  });
}

describe("reading doctests", () => {
  check(PYTHON, ">>> x = 1\n>>> f(x)\n2\n\nWhen *x* is ``None``, return 0.", ["x = 1 | f(x) -> 2"]);
  check(SCRIPT, "// >>> f(1)\n// false\n// # 1 is odd.", ["f(1) -> false"]);
  check(PYTHON, '    """Sum.\r\n\r\n    >>> f(1)\r\n    2\r\n    >>> f(2)\r\n    \'a\'"""', [
    "f(1) -> 2",
    "f(2) -> 'a'",
  ]);
  check(PYTHON, ">>> f([1,\n...    2])\n[1,\n 2]", ["f([1,\n   2]) -> [1,\n 2]"]);
  check(PYTHON, ">>> f(9)  # doctest: +ELLIPSIS\n[0, ..., 8]", ["f(9) -> [0, ..., 8] +ELLIPSIS"]);
  check(PYTHON, ">>> f(9)  # doctest: +SKIP\n1", []);
  check(PYTHON, ">>> f(-1)\nTraceback (most recent call last):\n  ...\nValueError: no", [
    "f(-1) ! ValueError: no",
  ]);
  check(PYTHON, ">>> xs = [2, 1]\n>>> other = 3\n>>> f(xs)\n>>> xs\n[1, 2]", [
    "xs = [2, 1]\nf(xs) | xs -> [1, 2]",
  ]);
  check(PYTHON, ">>> from mod import f\n>>> import math\n>>> f(math.pi)\n3", [
    "import math | f(math.pi) -> 3",
  ]);
  check(PYTHON, ">>> import mod\n>>> mod.f(1)\n3", ["f(1) -> 3"]);
  check(PYTHON, ">>> import random\n>>> random.seed(1)\n>>> f(1)\n3", [
    "import random\nrandom.seed(1) | f(1) -> 3",
  ]);
  check(PYTHON, ">>> for n in f(2):\n...     print(n)\n0\n1", [
    'exec("for n in f(2):\\n    print(n)") -> 0\n1',
  ]);
  check(PYTHON, ">>> print(f(1))\nsome words go here\nand here", [
    "print(f(1)) -> some words go here\nand here",
  ]);
  check(PYTHON, ">>> f(1)\n<Thing 1>", ["f(1) -> <Thing 1>"]);
  check(PYTHON, ">>> f(1)\n2  # twice\nThe rest is only prose.", ["f(1) -> 2"]);
  check(PYTHON, ">>> f([])\n\n>>> f([1])\n1", ["f([]) -> None", "f([1]) -> 1"]);
  check(PYTHON, ">>> f(1) == 2\n>>> f(2) is None\nTrue", ["f(1) -> 2", "f(2) -> None"]);
  check(PYTHON, ">>> f(1) == f(-1)\nTrue", ["f(1) == f(-1) -> True"]);
  check(PYTHON, String.raw`""">>> f('a\\n')` + '\n1"""', [String.raw`f('a\n') -> 1`]);
  check(PYTHON, String.raw`r""">>> f('a\\n')` + '\n1"""', [String.raw`f('a\\n') -> 1`]);
  check(SCRIPT, "// >>> f((1, 2), True)\n// (None, 3)", ["f([1, 2], true) -> [null, 3]"]);
  check(SCRIPT, "/**\n * > f(1)\n * 2\n * @param x the number\n */", ["f(1) -> 2"]);
  check({ ...PYTHON, text: `seen = set()\n${PYTHON.text}` }, ">>> f(1)\n1\n>>> f(1)\n0", [
    "f(1) -> 1",
    "f(1) | f(1) -> 0",
  ]);
});

describe("reading a call and its result", () => {
  for (const link of [
    "==",
    "=",
    "->",
    "=>",
    "➞",
    "==>",
    "# =>",
    "#",
    "returns",
    "should return",
    "is",
    "gives",
  ]) {
    check(PYTHON, `# f(1) ${link} 2`, ["f(1) -> 2"]);
  }
  check(PYTHON, "So (e.g. f('it\\'s') == 2), f(2) == [3], and f(3) is false.", [
    "f('it\\'s') -> 2",
    "f(2) -> [3]",
    "f(3) -> False",
  ]);
  check(PYTHON, "`f(1)` returns `'a'`.", ["f(1) -> 'a'"]);
  check(PYTHON, "f(1) should\nreturn -15 and f(2) should return 3.", ["f(1) -> -15", "f(2) -> 3"]);
  check(SCRIPT, "// Ties go up, so `f(1)`\n// returns 2.", ["f(1) -> 2"]);
  check(PYTHON, "x = f(1)\nreturn 2", []);
  check(PYTHON, "Call it as f(1)\nReturns: the sum", []);
  check(SCRIPT, "// >>> f(1)\n// 2\n// Note:\n// Ties go up, so f(2) is 3.", ["f(1) -> 2", "f(2) -> 3"]);
  check(PYTHON, "f(1) -> 19 - 5 = 14 (the rest)", ["f(1) -> 14"]);
  check(PYTHON, "len(f(3)) == 3", ["len(f(3)) -> 3"]);
  check(PYTHON, "f(1) ≈ 3.14", ["round(f(1), 2) -> 3.14"]);
  check(PYTHON, "f(0) returns an empty list", ["f(0) -> []"]);
  check(PYTHON, "f(-1) raises ValueError\nf(-2) -> error", ["f(-1) ! ValueError", "f(-2) !"]);
  check(PYTHON, "f(“a”) → “b”", ['f("a") -> "b"']);
  check(SCRIPT, "/** @example f([1, 2]) // => 3 */", ["f([1, 2]) -> 3"]);
  check(SCRIPT, "/**\n * @example\n * ```ts\n * f(1);\n * // => [\n * //   1,\n * // ]\n * ```\n */", [
    "f(1) -> [\n      1,\n    ]",
  ]);
  check(SCRIPT, "// console.log(await f(/[)]/)); // { a: 1 }", ["await f(/[)]/) -> { a: 1 }"]);
  check(SCRIPT, "// const xs = [2, 1];\n// f(xs);\n// xs // => [1, 2]", [
    "const xs = [2, 1];\nf(xs); | xs -> [1, 2]",
  ]);
  check(SCRIPT, "// const r = f(1);\n// r.size //=> 2", ["const r = f(1); | r.size -> 2"]);
  check(SCRIPT, "// [...f(2)] // => [0, 1]\n// _.f(1) === 2", ["[...f(2)] -> [0, 1]", "f(1) -> 2"]);
  check(SCRIPT, '// f(-1) // throws RangeError("no")', ["f(-1) ! RangeError: no"]);
  check({ ...SCRIPT, text: "function f(x): string {}" }, "// f(1) -> 2024-12-25\n// f(2) -> a-b", [
    'f(1) -> "2024-12-25"',
    'f(2) -> "a-b"',
  ]);
  check({ ...SCRIPT, text: "" }, "// is_even(2) -> True", ["isEven(2) -> true"], {
    callee: { name: "isEven" },
  });
});

describe("reading assertions", () => {
  check(PYTHON, "n = 4\nwant = 2\nassert f(n) == want", ["n = 4\nwant = 2 | f(n) -> want"]);
  check(PYTHON, "assert f(1) == 2, 'why'\nassert 3 == f(2)\nassert not f(0)", [
    "f(1) -> 2",
    "f(2) -> 3",
    "bool(not f(0)) -> True",
  ]);
  check(PYTHON, "self.assertEqual(f(1), 2)\nwith pytest.raises(KeyError):\n    f(0)", [
    "f(1) -> 2",
    "f(0) ! KeyError",
  ]);
  check(SCRIPT, "assert.deepEqual(f(1), [2]);\nconsole.assert(f(2) === 3)", ["f(1) -> [2]", "f(2) -> 3"]);
  check(SCRIPT, "expect(f(1)).toEqual({ a: 1 });\nexpect(() => f(0)).toThrow(TypeError)", [
    "f(1) -> { a: 1 }",
    "f(0) ! TypeError",
  ]);
  check(SCRIPT, "expect(f(1)).not.toBe(2)", ["? expect(f(1)).not.toBe(2)"]);
});

describe("reading inputs and outputs", () => {
  check(PYTHON, "Input: [1, 2]\nOutput: 3\nExplanation: 1 + 2", ["f([1, 2]) -> 3"]);
  check(PYTHON, "Input: y = 2, x = 'a' / Output: True", ["f('a', 2) -> True"]);
  check(PYTHON, "Input:\n  grid : [[1]]\n  size : 2\nOutput: 6 # six", ["f([[1]], 2) -> 6"]);
  check(PYTHON, "For x = 5 the output should be 1.\nIf x = 0, raise ValueError", [
    "f(5) -> 1",
    "f(0) ! ValueError",
  ]);
  check(SCRIPT, '// Reverses, e.g. "ab" -> "ba", "c" -> "c"', ['f("ab") -> "ba"', 'f("c") -> "c"']);
  check(PYTHON, "Examples:\n  1, 2 -> 3", ["f(1, 2) -> 3"]);
  check(PYTHON, "Input: 1, 2, 3\nOutput: 6", ["? Input: 1, 2, 3"]);
});

describe("reading examples of a method", () => {
  const file = { ...PYTHON, text: "class Cart:\n    def add(self, x):\n        pass\n" };
  const options = { callee: { name: "add", owner: "Cart" } };
  check(
    file,
    ">>> c = Cart()\n>>> c.add(1)\n>>> c.items\n[1]",
    ["c = Cart()\nc.add(1) | c.items -> [1]"],
    options,
  );
  check(file, ">>> mod = Cart()\n>>> mod.add(1)\n1", ["mod = Cart() | mod.add(1) -> 1"], options);
  check(file, "Like {1}.add(2) == None", [], options);
  check(file, ">>> c = Cart()\n>>> c.items\n[]", [], options);
  check(file, "cart.add(1) == 1\nadd(2) == 2", ["? cart.add(1) == 1", "? add(2) == 2"], options);
});

describe("reading a complaint", () => {
  const options = { origin: "instruction" };
  check(PYTHON, "f(1) returns 3 but should return 2", ["f(1) -> 2"], options);
  check(PYTHON, "f(0) raises IndexError, it should return None", ["f(0) -> None"], options);
  check(PYTHON, "Currently f(1) returns 3", ["? Currently f(1) returns 3"], options);
  check(PYTHON, "f(1) returns 3 instead of 2", ["? f(1) returns 3 instead of 2"], options);
  check(PYTHON, "Fix it so that f(1) returns 2", ["f(1) -> 2"], options);
  check(PYTHON, "make f(1) return 2 instead of 3", ["f(1) -> 2"], options);
  check(PYTHON, "f(1) should not return 2", [], options);
});

describe("text that is no example", () => {
  for (const text of [
    "f(x) == f(x - 1) + f(x - 2)",
    "f(3) = f(2) + f(1)",
    "f(x: int) -> int",
    "Write f() that returns 2. f() returns the sum.",
    ">>> 1 + 1\n2",
    ">>> 'f(1)'[0]\n'f'",
    ">>> f(1)",
    "1 + f(1) == 3",
    "ok = f(1) == 2",
    "if (f(1) == 2) or so",
    "def f(x, y):\n  If x is less than y, return -1.",
    "g = f(lambda v: 1)\nv is 2",
    "Input: a list\nOutput: its sum",
    "4.0 -> 'A'",
  ]) {
    check(PYTHON, text, []);
  }
  for (const text of [
    "f(1) returns 2 items",
    "f(1) -> 1, 2",
    "f(1) -> list",
    "f('a) == 2",
    "g(1) == 2",
    "other.f(1) == 2",
    "f(1) => 0.33...",
  ]) {
    check(PYTHON, text, [`? ${text}`]);
  }
  check({ ...PYTHON, language: "go" }, "f(1) == 2", []);
});
