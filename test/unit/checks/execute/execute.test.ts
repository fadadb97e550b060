import assert from "node:assert/strict";
import { example, useChecks } from "../../../support/checks";
import { never } from "../../../support/signal";

describe("running a draft", () => {
  const { checks, candidate, trials, outcomes } = useChecks();

  it("runs what a Python target needs, and not the file's top-level work", async () => {
    const text = `import numpy as np, math
RATES = {}
def register(name):
    def add(function):
        RATES[name] = function
        return function
    return add
@register("a")
def one(): return 1
for k in "bc":
    RATES[k] = one
def f(x, scale=math.floor(2.5)):
    result = sorted(RATES) * scale
    return result[x]
def main():
    while True: f(0)
result = main()
main()
if __name__ == "__main__":
    RATES.clear()
`;
    assert.deepEqual(await outcomes(candidate("a.py", text), "f(5)"), ["returned 'c'"]);
  });

  it("runs what a TypeScript target needs, and not the file's top-level work", async () => {
    const text = `import { readFileSync } from "node:fs";
const config = readFileSync("config.json");
enum Unit { Metre = 100 }
export const sizes = new Map<string, number>();
sizes.set("m", Unit.Metre);
export const f = async (config: string): Promise<number | undefined> => sizes.get(config);
while (true) console.log(await f("m"));
`;
    assert.deepEqual(await outcomes(candidate("a.ts", text), "f('m')", "await f('x') ?? sizes.size"), [
      "returned 100",
      "returned 1",
    ]);
  });

  it("reaches a function that is only assigned to exports", async () => {
    assert.deepEqual(await outcomes(candidate("a.cjs", "exports.f = (n) => n + 1;"), "f(1)"), ["returned 2"]);
  });

  it("loads the key of a computed method", async () => {
    const draft = candidate(
      "a.js",
      "const key = 'g';\nclass A { [key]() { return 1 } f() { return this.g() } }",
      {},
      "A.f",
    );
    assert.deepEqual(await outcomes(draft, "new A().f()"), ["returned 1"]);
  });

  it("awaits a Python coroutine", async () => {
    const draft = candidate(
      "a.py",
      "import asyncio\nasync def f(n):\n    return await asyncio.gather(asyncio.sleep(9, n))\n",
    );
    assert.deepEqual(await outcomes(draft, "f(1)", "await f(2)", "asyncio.run(f(3))"), [
      "returned [1]",
      "returned [2]",
      "returned [3]",
    ]);
  });

  for (const [file, text] of [
    ["a.py", "\n\ndef f(n):\n    if n < 0:\n        raise TypeError('negative')\n    return n.size\n"],
    [
      "a.ts",
      "type N = number;\n\nfunction f(n: N) {\n  if (n < 0)\n    throw new TypeError('negative');\n  return n.a.size;\n}\n",
    ],
  ] as const) {
    it(`${file}: tells a raise from a crash, and both from a broken call`, async () => {
      const results = await trials(candidate(file, text), "f(-1)", "f(1)", "f(nothing)", "f(1,,", {
        setup: "nothing()",
        expression: "f(1)",
      });
      assert.deepEqual(
        results.map(({ outcome }) =>
          outcome.status === "raised"
            ? [outcome.errorType, outcome.deliberate, outcome.line]
            : outcome.status,
        ),
        [
          ["TypeError", true, 4],
          [file === "a.py" ? "AttributeError" : "TypeError", false, 5],
          "unjudged",
          "unjudged",
          "unjudged",
        ],
      );
    });
  }

  it("blames a wrong number of arguments on a proposed input, but not on the user's example", async () => {
    const [proposed, own] = await trials(
      candidate("a.py", "def f(a): return a\n"),
      "f(1, 2)",
      example("f(1, 2)", "3"),
    );
    assert.deepEqual([proposed!.outcome.status, own!.holds], ["unjudged", false]);
  });

  it("blames a crash on a proposed null, unless the parameter invites one", async () => {
    const draft = candidate("a.py", "def f(a, b=None):\n    return a + b\n");
    const results = await trials(draft, "f(None, 1)", "f(1, None)");
    assert.deepEqual(
      results.map(({ outcome }) => outcome.status),
      ["unjudged", "raised"],
    );
  });

  it("does not blame a crash on the draft when a proposed input has the wrong type", async () => {
    const draft = candidate("a.py", "def f(xs: list[int], n: float):\n    return xs[0] + n + ''\n");
    const results = await trials(draft, "f(3, 1)", "f([1], n='a')", "f([1], 1)");
    assert.deepEqual(
      results.map(({ outcome }) => outcome.status),
      ["unjudged", "unjudged", "raised"],
    );
  });

  for (const [file, text, setup, changes] of [
    [
      "a.py",
      "import time\nclass Cart:\n    def __init__(self): self.items = []\n    def add(self, names):\n        self.items.append(names.pop())\n        self.at = time.time()\n",
      "cart = Cart()\ncart.add([0])",
      "cart.items = [0, 2]; names = [1]",
    ],
    [
      "a.ts",
      "export class Cart {\n  items: number[] = [];\n  add(names: number[]) { this.items.push(names.pop()!); this.at = Date.now(); }\n}\n",
      "const cart: Cart = new Cart(); cart.add([0])",
      "cart.items = [0, 2]; names = [1]",
    ],
  ] as const) {
    it(`${file}: shows the fields and arguments that a method changed`, async () => {
      const [trial] = await trials(candidate(file, text, {}, "Cart.add"), {
        setup,
        ...example("cart.add([1, 2])", changes, "changes"),
      });
      assert.equal(trial!.holds, true, JSON.stringify(trial));
    });
  }

  it("gives equal keys to equal behaviour only", async () => {
    const draft = candidate("a.py", "def f(x): return x\n");
    const results = await trials(
      draft,
      "f({'a': .1 + .2, 'b': 2})",
      "f({'b': 2.0, 'a': .3})",
      "f({'a': '0.3', 'b': 2})",
    );
    const [a, b, c] = results.map(({ outcome }) => outcome.status === "returned" && outcome.key);
    assert.ok(a && a === b && a !== c);
  });

  it("notices chance in a value that the module made as it loaded", async () => {
    const python = candidate("a.py", "import random\nSALT = random.random()\ndef f(): return SALT\n");
    const javascript = candidate("a.js", "const start = Date.now();\nconst f = () => start;");
    for (const draft of [python, javascript])
      assert.match((await outcomes(draft, "f()"))[0]!, /^unjudged .*differs/);
  });

  for (const [body, reason] of [
    ["import numpy", /numpy/],
    ["np.mean([1])", /numpy/],
    ["open('data.txt')", /files/],
    ["os.path.exists('data.txt')", /files/],
    ["os.environ.get('HOME')", /environment/],
    ["input()", /keyboard/],
    ["import threading; threading.Thread().start()", /threads/],
    ["import zoneinfo; zoneinfo.ZoneInfo('Asia/Tokyo')", /sandbox/],
    ["len(range(2**40))", /32-bit/],
    ["KEY", /environment/],
  ] as const) {
    it(`does not judge Python that catches the error of ${body}`, async () => {
      const text = `import os\nimport numpy as np\nKEY = os.getenv("KEY")\ndef f():\n    try:\n        ${body}\n    except:\n        pass\n    return 1\n`;
      const [trial] = await trials(candidate("a.py", text), example("f()", "2"));
      assert.deepEqual([trial!.outcome.status, trial!.holds], ["unjudged", undefined]);
      assert.match(trial!.outcome.shown, reason);
    });
  }

  for (const body of [
    "pad('a')",
    "process.env.HOME",
    "fetch('')",
    "new Intl.Collator()",
    "'a'.localeCompare('B')",
    "(1e3).toLocaleString()",
    "Buffer.from('')",
  ]) {
    it(`does not judge JavaScript that catches the error of ${body}`, async () => {
      const text = `import pad from "not-installed";\nfunction f() { try { ${body} } catch {} return 1 }`;
      const [trial] = await trials(candidate("a.js", text), example("f()", "2"));
      assert.deepEqual([trial!.outcome.status, trial!.holds], ["unjudged", undefined]);
    });
  }

  it("says why a target cannot run at all", async () => {
    const reasons = [];
    for (const draft of [
      candidate("a.py", "import flask\napp = flask.Flask('a')\n@app.get('/')\ndef f(): return 1\n"),
      candidate("a.py", "import numpy\ndef f(xs): return numpy.mean(xs)\n"),
      candidate("a.ts", "import { join } from 'node:path';\nconst f = (a: string) => join(a);"),
      candidate("a.py", "def outer():\n    def f(): return 1\n"),
      candidate("a.js", "const key = process.env.KEY;\nconst f = () => key;"),
      candidate("a.go", "func f() {}"),
    ]) {
      const execution = await checks.execute(draft, [], never);
      reasons.push(!execution.ran && execution.reason);
    }
    assert.deepEqual(reasons, [
      "the sandbox has no flask",
      "the sandbox has no numpy",
      "the sandbox has no node:path",
      "f cannot be reached from the top of the file",
      "the sandbox has no environment variables",
      "the sandbox runs only Python, TypeScript and JavaScript",
    ]);
  });
});
