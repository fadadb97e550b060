import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { CONTEXT_TOKENS } from "../../../src/project/gather";
import { estimateTokens } from "../../../src/project/words";
import { workspace } from "../../support/workspace";
import { folderWith } from "../../support/folder";

async function gathered({ project, source, lines }: ReturnType<typeof workspace>, instruction = "") {
  return (await project.gather(source, lines, instruction)).map(({ text }) => text).join("\n");
}

async function check(tree: Record<string, string>, has: string[], lacks: string[] = []) {
  const text = await gathered(workspace(tree));
  for (const part of has) assert.ok(text.includes(part), `no ${part} in:\n${text}`);
  for (const part of lacks) assert.ok(!text.includes(part), `${part} in:\n${text}`);
}

const MONEY = "def to_cents(amount_text: str) -> int:\n    return round(float(amount_text) * 100)\n";
const CART = 'from money import to_cents\n\n«def total(prices):\n    """Sum in cents."""\n    pass»\n';
const many = (make: (index: number) => string) =>
  Array.from({ length: 400 }, (_, index) => make(index)).join("\n");

describe("gather", () => {
  it("shows a helper that is imported and not yet used", async () => {
    const { project, source, lines } = workspace({ "cart.py": CART, "money.py": MONEY });
    assert.deepEqual(await project.gather(source, lines, ""), [
      { path: "cart.py", label: "imports", text: "from money import to_cents" },
      { path: "money.py", label: "function to_cents", text: MONEY.trimEnd() },
    ]);
  });

  it("shows nothing for a self-contained stub among unrelated functions", async () => {
    const python = `from typing import List\n${many((n) => `def job_${n}(x):\n    return x + ${n}\n`)}\ndef add(a, b):\n    return a + b\n`;
    const stub = '«def double(xs: List[int]):\n    """Add each number to itself."""\n    pass»\n';
    assert.equal(await gathered(workspace({ "a.py": python + stub })), "");
    const script = many((n) => `function job${n}(x: number) {\n  return x;\n}`);
    assert.equal(await gathered(workspace({ "a.ts": `${script}\n«function double(x: number) {}»` })), "");
  });

  it("shows a Python class's attributes and signatures, without bodies or the target", () =>
    check(
      {
        "cart.py": `class Cart:
    """A basket."""
    LIMIT = 9

    def __init__(self, owner):
        self.owner = owner
        self.items: list[str] = []

    @property
    def size(self):
        return len(self.items)

«    def clear(self):
        pass»
`,
      },
      ["class Cart:", "LIMIT = 9", "self.items: list[str] = []", "@property\n    def size(self): ..."],
      ["clear", "len(", "basket"],
    ));

  it("keeps a huge class within the budget, and the related members in it", async () => {
    const methods = many((n) => `    def job_${n}(self, x):\n        return x\n`);
    const text = await gathered(
      workspace({
        "a.py": `class A:\n    size = 0\n${methods}\n    def tax_rate(self):\n        return 2\n«    def gross(self):\n        """Applies the tax rate."""»\n`,
      }),
    );
    assert.match(text, /tax_rate/);
    assert.ok(estimateTokens(text) <= CONTEXT_TOKENS);
  });

  it("follows guarded imports, packages and whole modules in Python", () =>
    check(
      {
        "src/shop/__init__.py": "",
        "src/shop/models/__init__.py": "from .item import Item\n",
        "src/shop/models/item.py": "class Item:\n    sku: str\n",
        "src/shop/money.py": MONEY + "def unrelated(): return 1\n",
        "src/shop/cart.py":
          'from . import money\nif TYPE_CHECKING:\n    from shop.models import Item\n«def f(item: "Item"):\n    """See money.to_cents."""»\n',
      },
      ["sku: str", "amount_text"],
      ["unrelated"],
    ));

  it("finds what the instruction names, though the file does not import it", async () => {
    const space = workspace({ "a.py": "«def f(x):\n    pass»\n", "lib/money.py": MONEY });
    assert.equal(await gathered(space), "");
    assert.match(await gathered(space, "use to_cents"), /amount_text/);
  });

  it("shows a constant that the comment spells out", () =>
    check(
      {
        "a.py":
          'TAX_RATE = 0.2\nOTHER = 1\nprint(TAX_RATE, OTHER)\n«def gross(net):\n    """Adds the tax rate."""»\n',
      },
      ["TAX_RATE = 0.2"],
      ["OTHER"],
    ));

  it("follows tsconfig paths, re-exports and default exports", () =>
    check(
      {
        "tsconfig.json": '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
        "src/models/index.ts": 'export * from "./item.js";\n',
        "src/models/item.ts":
          "export interface Item {\n  /** Long story. */\n  sku: string;\n  cents: number;\n}\n",
        "src/round.ts": "export default function roundHalfEven(exact: number) { return exact; }\n",
        "src/cart.ts":
          'import type { Item } from "@/models";\nimport round from "./round";\n«export function total(items: Item[]) {}»\n',
      },
      ["interface Item {\n  sku: string;\n  cents: number;\n}", "exact: number"],
      ["story"],
    ));

  it("shows what a JavaScript constructor sets, and what is required", () =>
    check(
      {
        "money.js":
          "function toCents(amountText) { return amountText * 100; }\nmodule.exports = { toCents };\n",
        "cart.js":
          'const { toCents } = require("./money");\nclass Cart {\n  constructor() {\n    this.items = [];\n  }\n«  total() {}»\n}\n',
      },
      ["this.items = []", "amountText"],
    ));

  it("shows a Go receiver with the methods in other files, and another package's type", () =>
    check(
      {
        "go.mod": "module example.com/shop\n",
        "money/money.go": "package money\n\ntype Amount struct {\n\tCents int\n}\n",
        "types.go":
          "package shop\n\ntype Cart struct {\n\titems []string\n}\n\nfunc (c *Cart) size() int { return 1 }\n",
        "cart.go":
          'package shop\n\nimport "example.com/shop/money"\n\n«func (c *Cart) Total() money.Amount {\n}»\n',
      },
      ["items []string", "func (c *Cart) size() int", "Cents int"],
      ["Total"],
    ));

  it("shows a Rust struct with its impl, and a used enum", () =>
    check(
      {
        "src/money.rs": "pub enum Coin {\n    Penny,\n    Pound(u32),\n}\n",
        "src/lib.rs":
          "mod money;\nuse crate::money::Coin;\npub struct Cart {\n    items: Vec<u32>,\n}\nimpl Cart {\n    fn size(&self) -> usize { 1 }\n«    fn pay(&self, coin: Coin) {\n        todo!()\n    }»\n}\n",
      },
      ["items: Vec<u32>", "impl Cart {\n    fn size(&self) -> usize;", "Pound(u32)"],
      ["pay"],
    ));

  for (const extension of ["java", "cs"]) {
    it(`shows a class and a neighbour's public members in .${extension}`, () =>
      check(
        {
          [`Item.${extension}`]:
            "class Item {\n  public int cents() { return 1; }\n  private void hidden() { go(); }\n}\n",
          [`Cart.${extension}`]: "class Cart {\n  private int count;\n«  int add(Item item) {\n  }»\n}\n",
        },
        ["private int count;", "public int cents();"],
        ["hidden", "add"],
      ));
  }

  it("reads C and C++ headers", async () => {
    await check(
      {
        "include/point.h": "#ifndef P\n#define P\ntypedef struct {\n  int across;\n} Point;\n#endif\n",
        "src/a.c": '#include "point.h"\n«int norm(Point p) {\n}»\n',
      },
      ["typedef struct {\n    int across;\n} Point;"],
    );
    await check(
      {
        "cart.hpp": "class Cart {\npublic:\n  int total() const;\nprivate:\n  int cents_;\n};\n",
        "cart.cpp": '#include "cart.hpp"\n«int Cart::total() const {\n}»\n',
      },
      ["int cents_;"],
    );
  });

  it("reads only the file itself without a root", async () => {
    const space = workspace({ "cart.py": `RATE = 2\n${CART}`, "money.py": MONEY });
    for (const file of [space.source.path, "Untitled-1"]) {
      const text = await gathered({ ...space, source: { ...space.source, path: file, root: undefined } });
      assert.equal(text, "from money import to_cents\nRATE = 2");
    }
  });

  it("prefers an unsaved buffer, however its lines end", async () => {
    const unsaved = `\uFEFF${MONEY.replaceAll("amount_text", "typed")}`.replaceAll("\n", "\r\n");
    const space = workspace({ "cart.py": CART, "money.py": MONEY }, (root) => ({
      unsavedBuffers: async () => ({ [path.join(root, "money.py")]: unsaved }),
    }));
    assert.match(await gathered(space), /\ndef to_cents\(typed: str\) -> int:\n/);
  });

  it("takes the language service's answer, and does without one that never comes", async () => {
    const tree = { "cart.py": CART, "money.py": MONEY, "real/money.py": "def to_cents(served): ...\n" };
    const answering = workspace(tree, (root) => ({
      definitions: async () => [{ path: path.join(root, "real", "money.py"), line: 0 }],
    }));
    assert.match(await gathered(answering), /served/);
    assert.match(
      await gathered(workspace(tree, () => ({ definitions: () => new Promise(() => {}) }))),
      /amount_text/,
    );
  });

  it("leaves out ignored files, and files outside the workspace", async () => {
    await check({ "cart.py": CART, "money.py": MONEY, ".gitignore": "money.*\n" }, [], ["amount_text"]);
    const outside = path.join(folderWith({ "money.py": MONEY }), "money.py");
    const space = workspace({ "cart.py": CART }, () => ({
      definitions: async () => [{ path: outside, line: 0 }],
    }));
    symlinkSync(outside, path.join(space.root, "money.py"));
    assert.doesNotMatch(await gathered(space), /amount_text/);
  });

  it("blanks keys that are written into the code", () =>
    check(
      {
        "a.py": `API_KEY = "hunter2hunter2"\nDB = "postgres://app:swordfish@db/shop"\nGH = "ghp_${"a1".repeat(60)}"\n«def f():\n    pass»\n`,
      },
      ["API_KEY", "DB", "GH"],
      ["hunter2", "swordfish", "a1a1"],
    ));
});
