import assert from "node:assert/strict";
import { useChecks } from "../../../support/checks";
import { never } from "../../../support/signal";

const OLD = { "pyproject.toml": '[project]\nrequires-python = ">=3.9"\n' };
const MONEY = { "money.py": "def cents(n): ...\nclass Base:\n    def save(self): ...\n" };

/** The file above the draft, the draft, and each problem as `line kind symbol-or-message`. */
const CASES: [above: string, draft: string, problems: RegExp[], others?: Record<string, string>][] = [
  ["", "def f():\n    x = 1\n      return x", [/^2 syntax IndentationError: unexpected indent/]],
  ["", "def f():\n    await g()", [/^1 syntax .*'await' outside async/]],
  [
    "",
    "def f(xs: List[int]):\n    return [math.sqrt(x) for x in xs]",
    [/^0 unknown-name .*'List'/, /^1 unknown-name .*'math'/],
  ],
  [
    "def g(): return missing\ndef h():\n    global n\n    n = 1\n",
    "def f():\n    return g() + n + len(__file__)",
    [],
  ],
  ["def g(:\n    pass\n", "def f():\n    return 1", []],
  ["from math import *\n", "def f():\n    return sqrt(2) + cube(2)", [/'cube'/]],
  ["from numpy import *\n", "def f():\n    return zeros(2)", []],
  [
    "import math, os.path\n",
    "def f():\n    return math.average(os.path.join(os.sep))",
    [/module 'math' has no attribute 'average'/],
  ],
  [
    "import money\n",
    "def f():\n    return money.cents(money.dollars(1))",
    [/'money' has no attribute 'dollars'/],
    MONEY,
  ],
  [
    "",
    "def f():\n    from money import cents, euros\n    return cents(euros)",
    [/cannot import name 'euros'/],
    MONEY,
  ],
  [
    "from money import Base\nclass A(Base):\n    n: int\n    def __init__(self): self.x = 1\n",
    "    def f(self):\n        return self.n, self.x, self.save(), self.y",
    [/^5 unknown-name .*'A' object has no attribute 'y'/],
    MONEY,
  ],
  ["from django import Model\nclass A(Model):\n", "    def f(self):\n        return self.id", []],
  ["", "def f(x):\n    match x:\n        case 1: pass", [/syntax .*3\.10.*uses Python 3\.9/], OLD],
  [
    "import itertools\n",
    "def f(x):\n    return itertools.batched(x.removeprefix('a'), 2)",
    [/itertools.batched needs Python 3.12/],
    OLD,
  ],
  ["", "def f(x):\n    return f'{x['a']}'", [/f-string/], OLD],
];

describe("inspecting Python", () => {
  const { checks, candidate } = useChecks();

  function inspect(above: string, draft: string, original: string, others?: Record<string, string>) {
    const whole = candidate("a.py", `${above}${draft}\n`, others);
    const lines = { start: above.split("\n").length - 1, end: whole.lines.end - 1 };
    return checks.inspect(
      { ...whole, lines, source: { ...whole.source, text: `${above}${original}\n` } },
      never,
    );
  }

  for (const [above, draft, expected, others] of CASES) {
    it(JSON.stringify(above + draft), async () => {
      const { problems } = await inspect(above, draft, `${/^ */.exec(draft)![0]}def f(self): ...`, others);
      const found = problems.map(({ line, kind, message }) => `${line} ${kind} ${message}`);
      assert.equal(found.length, expected.length, String(found));
      expected.forEach((pattern, index) => assert.match(found[index]!, pattern));
    });
  }

  it("leaves out a problem that the user's own line had", async () => {
    const { problems, checked } = await inspect(
      "",
      "def f():\n    log(1)\n    return 2",
      "def f():\n    log(1)",
    );
    assert.deepEqual([problems, checked], [[], ["syntax", "names"]]);
  });
});
