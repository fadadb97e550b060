import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { useChecks } from "../../../support/checks";

describe("running a draft with its project", () => {
  const { candidate, outcomes, unsaved } = useChecks();

  it("imports a Python sibling, as it is in the editor", async () => {
    const draft = candidate("cart.py", "from money import RATE\ndef f(): return RATE\n", {
      "money.py": "RATE = 1\n",
    });
    assert.deepEqual(await outcomes(draft, "f()"), ["returned 1"]);
    unsaved[path.join(draft.source.root!, "money.py")] = "RATE = 2\n";
    // One answer from the editor serves for a tenth of a second.
    await sleep(150);
    assert.deepEqual(await outcomes(draft, "f()"), ["returned 2"]);
  });

  it("imports a package that imports the target back, and a pure dependency", async () => {
    const text =
      "from .money import cents\nimport tiny\ndef other(): return 1\ndef f(): return cents(tiny.TWO)\n";
    const draft = candidate("src/shop/cart.py", text, {
      "src/shop/__init__.py": "from .cart import f, other\nimport numpy\n",
      "src/shop/money.py": "import os\nHOME = os.environ['HOME']\ndef cents(n): return n * 100\n",
      ".gitignore": ".venv\n",
      ".venv/pyvenv.cfg": "version = 3.12.1\n",
      ".venv/lib/python3.12/site-packages/tiny/__init__.py":
        "try:\n    from ._fast import TWO\nexcept ImportError:\n    TWO = 2\n",
    });
    const calls = ["f()", { setup: "import shop", expression: "shop.f() + shop.other()" }];
    assert.deepEqual(await outcomes(draft, ...calls), ["returned 200", "returned 201"]);
  });

  it("imports relative paths, tsconfig paths, JSON and node_modules, in a cycle", async () => {
    const text = `import { cents } from "./money.js";
import rates from "@data/rates.json";
import two from "tiny";
import { three } from "modern";
export const other = 1;
export function f() { return [cents(two), rates.vat, three]; }`;
    const draft = candidate("src/cart.ts", text, {
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@data/*": ["./data/*"] } } }',
      "src/money.ts":
        'import { other } from "./cart";\nimport fs from "fs";\nexport const cents = (n: number) => n * 100 * other;',
      "data/rates.json": '{ "vat": 20 }',
      ".gitignore": "node_modules\n",
      "node_modules/tiny/package.json": '{ "main": "lib.js", "types": "lib.d.ts" }',
      "node_modules/tiny/lib.d.ts": "",
      "node_modules/tiny/lib.js": 'module.exports = typeof window === "undefined" ? 2 : 0;',
      "node_modules/modern/package.json": '{ "type": "module", "exports": { "import": "./index.js" } }',
      "node_modules/modern/index.js": "export const three = 3;",
    });
    assert.deepEqual(await outcomes(draft, "f()"), ["returned [200, 20, 3]"]);
  });

  it("keeps secrets, ignored files and files outside the project out", async () => {
    const others = {
      "credentials.json": '"hidden"',
      "local.js": 'exports.key = "hidden"',
      "local.py": "key = 'hidden'",
      ".gitignore": "local.*\n",
    };
    const outside = path.join(
      candidate("a.js", "", { "open.js": 'exports.key = "hidden"' }).source.root!,
      "open.js",
    );
    const javascript = candidate("a.js", "const f = (name) => require(name).key;", others);
    const results = [
      ...(await outcomes(
        javascript,
        "f('./credentials.json')",
        "f('./local')",
        `f(${JSON.stringify(outside)})`,
      )),
      ...(await outcomes(
        candidate("a.py", "def f():\n    import local\n    return local.key\n", others),
        "f()",
      )),
    ];
    for (const result of results) assert.match(result, /^unjudged the sandbox has no/);
  });
});
