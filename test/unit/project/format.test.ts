import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { workspace } from "../../support/workspace";
import { never } from "../../support/signal";

const UNTIDY = "const   untouched=1\nclass A {\n«  f() {}»\n}\n";
const DRAFT = '  f(){return   "a";}\n';

function withPrettier(tree: Record<string, string>) {
  const space = workspace(tree);
  symlinkSync(path.resolve("node_modules"), path.join(space.root, "node_modules"), "junction");
  return space;
}

describe("format", () => {
  it("gives only the draft's lines, by the project's rules, and writes nothing", async () => {
    const { project, source, withDraft } = withPrettier({
      ".prettierrc": "semi: false\nsingleQuote: true\n",
      "a.ts": UNTIDY,
    });
    assert.equal(await project.format(withDraft(DRAFT), never), "  f() {\n    return 'a'\n  }\n");
    assert.equal(readFileSync(source.path, "utf8"), source.text);
  });

  it("uses gofmt in a module", async () => {
    const { project, withDraft } = workspace({
      "go.mod": "module a\n",
      "a.go": "package a\nvar  x=1\n«func f() {}»",
    });
    assert.equal(
      await project.format(withDraft("// f counts.\nfunc f()int{\n  return 1}"), never),
      "// f counts.\nfunc f() int {\n\treturn 1\n}",
    );
  });

  it("does nothing without a configuration, trust, valid code or matching indentation", async () => {
    const bare = withPrettier({ "a.ts": UNTIDY });
    assert.equal(await bare.project.format(bare.withDraft(DRAFT), never), undefined);
    const { project, source, withDraft } = withPrettier({ ".prettierrc": "{}", "a.ts": UNTIDY });
    assert.equal(
      await project.format({ ...withDraft(DRAFT), source: { ...source, trusted: false } }, never),
      undefined,
    );
    assert.equal(await project.format(withDraft("  f( {"), never), undefined);
    assert.equal(await project.format(withDraft(`  ${DRAFT}`), never), undefined);
  });
});
