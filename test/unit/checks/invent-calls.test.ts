import assert from "node:assert/strict";
import { inventCalls } from "../../../src/checks/invent-calls";
import { callText } from "../../../src/engine/behaviour";

async function callsFor(language, text, callee = { name: "f" }) {
  const source = { path: "a", language, text, trusted: false };
  const calls = await inventCalls({ source, text, lines: { start: 0, end: 1 }, callee });
  return calls.map(callText);
}

function check(language, text, ...wanted) {
  it(text, async () => {
    const calls = await callsFor(language, text);
    assert.deepEqual(
      wanted.length > 0 ? wanted.filter((call) => calls.includes(call)) : calls,
      wanted,
      calls.join("\n"),
    );
  });
}

describe("inventing calls", () => {
  it("gives typical values, then edge cases", async () => {
    assert.deepEqual(await callsFor("python", "def f(n: int): pass"), [
      "f(5)",
      "f(12)",
      "f(1)",
      "f(0)",
      "f(-3)",
    ]);
  });

  for (const [language, text, ...calls] of [
    ["python", "class A:\n  def f(self, n: int): pass", "it = A(); it.f(5)"],
    ["python", "class A:\n  def __init__(self, x): pass\n  def f(self): pass"],
    [
      "typescript",
      "class A<E = any> { constructor(xs = []) {}\n f(e: E) {} }",
      "const it = new A(); it.f(5)",
    ],
    ["typescript", "class A { static f() {} }", "A.f()"],
    ["typescript", "class A extends B { f() {} }"],
  ]) {
    it(`calls a method on a new object, if it can make one: ${text}`, async () => {
      assert.deepEqual(await callsFor(language, text, { name: "f", owner: "A" }), calls);
    });
  }

  check("python", "def f(xs: List[int], k: int): pass", "f([3, 1, 2], 2)", "f([], 2)", "f([3, 1, 2], 0)");
  check("python", "def f(d: dict[str, float] | None): pass", "f({})", "f(None)");
  check(
    "python",
    "def f(p: tuple[int, str], s: 'set[int]'): pass",
    'f((3, "apple"), {2, 5, 1})',
    'f((0, ""), {2, 5, 1})',
  );
  check("python", "def f(a: int, *, b: bool = False): pass", "f(5)", "f(12, b=True)");
  check("python", "def f(): pass", "f()");
  check("typescript", "function f<T>(xs: readonly T[][]) {}", "f([])");
  check("typescript", "const f = (m: Map<string, Array<number>>) => {}", "f(new Map([]))");
  check("typescript", "function f(...xs: number[]) {}", "f(...[3, 1, 2])");
  check(
    "typescript",
    'type U = "a" | "b";\ninterface P { x: number; u?: U }\nfunction f(p: P) {}',
    'f({ x: 3, u: "b" })',
  );
  check("javascript", "/** @param {string} s */\nfunction f(s) {}", 'f("hello world")', 'f("")');
  check("python", "def f(x): pass");
  check("python", "def f(x: list): pass");
  check("typescript", "function f(g: (n: number) => number) {}");
  check("typescript", "interface N { next: N }\nfunction f(n: N) {}");
});
