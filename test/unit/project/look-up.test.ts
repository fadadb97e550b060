import assert from "node:assert/strict";
import type { Lookup } from "../../../src/engine/ports/project";
import { workspace } from "../../support/workspace";

const SHOP = {
  "item.py":
    "class Item:\n    def __init__(self):\n        self.cents = 0\n    def label(self, width):\n        return width\n",
  "money.py": "def to_cents(text):\n    return int(text) * 100\n",
  "cart.py":
    "import money\nfrom item import Item\nclass Cart:\n    limit = 3\n«    def add(self, item: Item):\n        return money.to_cents(item.marker)»\n",
  "till.py": "from money import to_cents\nprint(to_cents('2'))\n",
  "tests/test_money.py": "from money import to_cents\ndef test_it():\n    assert to_cents('1') == 100\n",
};

async function find(action: Lookup["action"], symbol: string, tree: Record<string, string> = SHOP) {
  const { project, source, lines } = workspace(tree);
  return (await project.lookUp(source, lines, { action, symbol }))
    .map(({ path, text }) => `${path}: ${text}`)
    .join("\n");
}

describe("look-ups", () => {
  it("finds a definition, however a model spells it", async () => {
    for (const symbol of ["to_cents", "money.to_cents", "`to_cents(text)`"]) {
      assert.equal(
        await find("definition", symbol),
        `money.py: # in money.py\n${SHOP["money.py"].trimEnd()}`,
      );
    }
    assert.match(await find("definition", "Item.label"), /def label\(self, width\):\n {4}return width/);
    assert.equal(await find("definition", "nothing_like_it"), "");
    assert.equal(await find("definition", "(["), "");
  });

  it("lists the members of a type, a parameter, self or a module", async () => {
    for (const symbol of ["Item", "item", "item.invented"])
      assert.match(await find("members", symbol), /self\.cents = 0/);
    assert.equal(await find("members", "self"), "cart.py: class Cart:\n    limit = 3");
    assert.equal(await find("members", "money"), "money.py: def to_cents(text): ...");
  });

  it("keeps usages and tests apart", async () => {
    assert.equal(await find("usages", "to_cents"), "till.py: print(to_cents('2'))");
    assert.equal(await find("tests", "to_cents"), "tests/test_money.py: assert to_cents('1') == 100");
  });

  it("never gives the target's own lines", async () => {
    for (const action of ["definition", "members", "usages", "tests"] as const) {
      for (const symbol of ["add", "Cart", "marker"])
        assert.doesNotMatch(await find(action, symbol), /marker|add/);
    }
  });

  it("reads a library's declarations", async () => {
    const found = await find("definition", "pad", {
      ".gitignore": "node_modules\n",
      "node_modules/pad/package.json": '{ "types": "types.d.ts" }',
      "node_modules/pad/types.d.ts": "export declare function pad(text: string, width: number): string;\n",
      "a.ts": 'import { pad } from "pad";\n«function f() {}»\n',
    });
    assert.match(found, /^pad\/types\.d\.ts: .*width: number/);
  });

  it("knows which names the project declares", async () => {
    const { project, source } = workspace(SHOP);
    assert.deepEqual(await project.declared(source, ["Item", "print", "label", "limit", "the", "a.b("]), [
      "Item",
      "label",
      "limit",
    ]);
  });
});
