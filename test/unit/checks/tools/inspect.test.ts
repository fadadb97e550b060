import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inspectWithTools } from "../../../../src/checks/tools/inspect";
import { describeWithCompilers } from "../../../support/compilers";
import { withEnvironment } from "../../../support/environment";
import { workspace } from "../../../support/workspace";
import { never } from "../../../support/signal";
import { folderWith } from "../../../support/folder";

const inspect = (space: ReturnType<typeof workspace>, draft: string) =>
  withEnvironment(space.source.language === "rust" ? { XDG_CACHE_HOME: folderWith({}) } : {}, () =>
    inspectWithTools(space.withDraft(draft), space.files, never),
  );

const GO = {
  "go.mod": "module shop\n\ngo 1.20\n",
  "money.go": "package shop\n\nfunc cents() int { return 1 }\n",
  "cart.go": "package shop\n\n«func total() int {\n}»\n",
};
const CRATE = {
  "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  "src/lib.rs": "pub mod cart;\npub fn cents() -> i32 { 1 }\n",
  "src/cart.rs": "use crate::cents;\n«pub fn total() -> i32 {\n}»\n",
};
const C = "int total(void) {\n  return CALL;\n}";

const PROJECTS: [name: string, tree: Record<string, string>, draft: string][] = [
  ["go", GO, "func total() int {\n\treturn CALL\n}"],
  ["go", { "money.go": GO["money.go"], "cart.go": GO["cart.go"] }, "func total() int {\n\treturn CALL\n}"],
  ["cargo", CRATE, "pub fn total() -> i32 {\n    CALL\n}"],
  [
    "rustc",
    { "my-cart.rs": "fn cents() -> i32 { 1 }\n«fn total() -> i32 { todo!() }»\n" },
    "fn total() -> i32 {\n    CALL\n}",
  ],
  [
    "javac",
    {
      "src/shop/Money.java": "package shop;\nclass Money { static int cents() { return 1; } }\n",
      "src/shop/Cart.java": "package shop;\npublic class Cart extends Money {\n«  int total() {\n  }»\n}\n",
    },
    "  int total() {\n    return CALL;\n  }",
  ],
  [
    "gcc",
    { "include/money.h": "int cents(void);\n", "src/cart.c": '#include "money.h"\n«int total(void) {}»\n' },
    C,
  ],
  ["g++", { "money.hpp": "int cents();\n", "cart.cpp": '#include "money.hpp"\n«int total() {}»\n' }, C],
];

describeWithCompilers("the project's compiler", () => {
  for (const [name, tree, draft] of PROJECTS) {
    it(`${name} passes a sound draft, catches a broken one and writes nothing (${Object.keys(tree).join(", ")})`, async () => {
      const space = workspace(tree);
      const before = readdirSync(space.root, { recursive: true });
      const sound = await inspect(space, draft.replace("CALL", "cents()"));
      assert.deepEqual(sound, { problems: [], checked: [`compiled with ${name}`], skipped: [] });
      const { problems } = await inspect(space, draft.replace("CALL", "bogus()"));
      assert.deepEqual(
        problems.map(({ kind, symbol, line }) => [kind, symbol, line]),
        [["unknown-name", "bogus", space.lines.start + 1]],
      );
      assert.equal((await inspect(space, draft.replace("CALL", "cents(1, 2)"))).problems[0]?.kind, "type");
      assert.deepEqual(readdirSync(space.root, { recursive: true }), before);
      assert.equal(readFileSync(space.source.path, "utf8"), space.source.text);
    });
  }

  it("does not let the stub's own error excuse the draft's", async () => {
    assert.equal(
      (await inspect(workspace(GO), "func total() int {\n\tcents()\n}")).problems[0]?.message,
      "missing return",
    );
  });

  it("reports a caller that the draft breaks", async () => {
    const space = workspace({ ...GO, "till.go": "package shop\n\nvar due = total()\n" });
    const { problems } = await inspect(space, "func total(n int) int { return n }");
    assert.match(problems[0]!.message, /till\.go:3: not enough arguments/);
    assert.equal(problems[0]!.line, space.lines.start);
  });

  it("catches a new error beside another stub's, and claims nothing without one", async () => {
    const space = workspace({ ...GO, "cart.go": `${GO["cart.go"]}func later() int {\n}\n` });
    assert.deepEqual(
      (await inspect(space, "func total() int { return bogus }")).problems.map(({ symbol }) => symbol),
      ["bogus"],
    );
    assert.match(
      (await inspect(space, "func total() int { return 1 }")).skipped[0]!,
      /does not build.*missing return/,
    );
  });

  it("compiles a document that was never saved", async () => {
    const space = workspace({ "a.go": "package main\n«func f() int {}»\n" });
    Object.assign(space.source, { path: "Untitled-1", root: undefined });
    assert.equal((await inspect(space, "func f() int { return bogus }")).problems[0]?.symbol, "bogus");
  });

  it("sees an unsaved sibling", async () => {
    const space = workspace(GO, (root) => ({
      unsavedBuffers: async () => ({
        [path.join(root, "money.go")]: "package shop\nfunc typed() int { return 1 }\n",
      }),
    }));
    assert.deepEqual((await inspect(space, "func total() int { return typed() }")).checked, [
      "compiled with go",
    ]);
  });

  it("takes flags from the compilation database", async () => {
    const space = workspace({
      "deep/h/money.h": "int cents(void);\n",
      "cart.c": "#include <money.h>\n«int total(void) {}»\n",
    });
    const entry = {
      directory: space.root,
      file: "cart.c",
      command: 'cc -I deep/h "-DRATE=1 + 1" -o cart.o -c cart.c',
    };
    writeFileSync(path.join(space.root, "compile_commands.json"), JSON.stringify([entry]));
    assert.deepEqual(await inspect(space, C.replace("CALL", "cents() * RATE")), {
      problems: [],
      checked: ["compiled with gcc"],
      skipped: [],
    });
  });

  async function skips(space: ReturnType<typeof workspace>, draft: string, reason: RegExp) {
    const { problems, checked, skipped } = await inspect(space, draft);
    assert.deepEqual([problems, checked], [[], []]);
    assert.match(skipped.join(), reason);
  }

  it("skips a project that does not build anyway", async () => {
    const missing = { ...GO, "money.go": 'package shop\n\nimport _ "example.com/absent"\n' };
    await skips(
      workspace(missing),
      "func total() int { return bogus }",
      /does not build.*example\.com\/absent/,
    );
    await skips(
      workspace({ "a.c": '#include "absent.h"\n«int f() {}»\n' }),
      "int f() { return bogus; }",
      /does not build.*absent\.h/,
    );
    await skips(
      workspace({ "A.java": "import absent.B;\nclass A {\n«void f() {}»\n}" }),
      "void f() { B.go(); }",
      /does not build/,
    );
  });

  it("skips a file that the build leaves out", () =>
    skips(
      workspace({ ...GO, "cart.go": `//go:build never\n\n${GO["cart.go"]}` }),
      "func total() int { return bogus }",
      /not part of the build/,
    ));

  it("never builds a draft that the build would run", async () => {
    const space = workspace({
      "build.rs": "«fn main() {}»\n",
      "Cargo.toml": CRATE["Cargo.toml"],
      "src/lib.rs": "",
    });
    const mark = path.join(space.root, "ran");
    await skips(space, `fn main() { std::fs::write(${JSON.stringify(mark)}, "").unwrap(); }`, /build script/);
    assert.ok(!existsSync(mark));
  });

  it("skips without trust or a toolchain", async () => {
    const space = workspace(GO);
    await withEnvironment({ PATH: space.root }, () => skips(space, "", /go was not found/));
    space.source.trusted = false;
    await skips(space, "", /not trusted/);
  });

  const PRINTED = {
    mypy: ':LINE: error: Name "bogus" is not defined  [name-defined]',
    pyright: ':LINE:5 - error: "bogus" is not defined (reportUndefinedVariable)',
  };
  for (const [name, printed] of Object.entries(PRINTED)) {
    it(`reads ${name}'s errors, less the old ones, from a stand-in that prints as it does`, async () => {
      const space = workspace({
        "pyproject.toml": `[tool.${name}]\n`,
        "a.py": "old = bogus\n«x = 1»\n",
        [`node_modules/.bin/${name}.cmd`]: `@node "%~dp0${name}" %*`,
        [`node_modules/.bin/${name}`]: `#!/usr/bin/env node
          const file = process.argv.at(-1);
          require("fs").readFileSync(file, "utf8").split("\\n").forEach((text, line) => {
            if (text.includes("bogus")) console.log(file + ${JSON.stringify(printed)}.replace("LINE", line + 1));
          });`,
      });
      chmodSync(path.join(space.root, "node_modules", ".bin", name), 0o755);
      const { problems, checked } = await withEnvironment({ VIRTUAL_ENV: "", CONDA_PREFIX: "" }, () =>
        inspect(space, "x = bogus"),
      );
      assert.deepEqual(
        [problems.map(({ symbol, line }) => [symbol, line]), checked],
        [[["bogus", 1]], [`types with ${name}`]],
      );
    });
  }

  it("has nothing to say about a Python project without a type checker", async () => {
    assert.deepEqual(await inspect(workspace({ "a.py": "«x = 1»" }), "x = y"), {
      problems: [],
      checked: [],
      skipped: [],
    });
  });
});
