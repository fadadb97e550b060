import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { relativePath } from "../../../src/project/paths";
import { workspace } from "../../support/workspace";
import { folderWith } from "../../support/folder";

describe("the project's files", () => {
  it("lists and reads the same files, without secrets and ignored ones", async () => {
    const open = [".gitignore", "a.py", "sub/.gitignore", "sub/kept.log"];
    const closed = [
      ".env",
      "sub/.env.local",
      "id_rsa",
      "tls.pem",
      ".aws/config",
      "x.log",
      "out/a.py",
      "sub/own.py",
      "mine.py",
    ];
    const { files, source, root } = workspace({
      ...Object.fromEntries([...open, ...closed].map((name) => [name, "x"])),
      "a.py": "«x»",
      ".gitignore": "*.log\r\nout/\r\n",
      "sub/.gitignore": "!kept.log\n/own.py\n",
      "out/.gitignore": "!a.py\n",
      ".git/info/exclude": "mine.py\n",
    });
    assert.deepEqual((await files.list(source)).map((file) => relativePath(root, file)).sort(), open);
    for (const name of open) assert.ok(await files.read(source, path.join(root, name)), name);
    for (const name of closed) {
      assert.equal(await files.read(source, path.join(root, name)), undefined, name);
      assert.equal(await files.readLibrary(source, path.join(root, name)), undefined, name);
    }
  });

  it("obeys the repository around the workspace, unless it ignores the workspace itself", async () => {
    const { files, source, root } = workspace({
      ".git/HEAD": "",
      ".gitignore": "local.py\ntmp/\n",
      "app/a.py": "«x»",
      "app/local.py": "x",
      "tmp/b.py": "x",
    });
    const read = (folder: string, name: string) =>
      files.read({ ...source, root: path.join(root, folder) }, path.join(root, folder, name));
    assert.equal(await read("app", "local.py"), undefined);
    assert.equal(await read("tmp", "b.py"), "x");
  });

  it("judges a link by where it leads", async () => {
    const { files, source, root } = workspace({ "a.py": "«x»", "b.py": "b", ".env": "x" });
    const outside = folderWith({ "c.py": "x" });
    symlinkSync(outside, path.join(root, "linked"), "junction");
    symlinkSync(path.join(root, ".env"), path.join(root, "env.py"));
    symlinkSync(path.join(root, "b.py"), path.join(root, "twin.py"));
    for (const read of [files.read, files.readLibrary]) {
      for (const file of [
        path.join(root, "linked", "c.py"),
        path.join(root, "env.py"),
        path.join(outside, "c.py"),
      ]) {
        assert.equal(await read(source, file), undefined);
      }
      assert.equal(await read(source, path.join(root, "twin.py")), "b");
    }
  });

  it("gives an installed package only as a library, and sees a saved change at once", async () => {
    const { files, source, root } = workspace({
      "a.ts": "«x»",
      "b.ts": "1",
      ".gitignore": "node_modules",
      "node_modules/p/index.d.ts": "p",
    });
    const library = path.join(root, "node_modules", "p", "index.d.ts");
    assert.deepEqual(
      [await files.read(source, library), await files.readLibrary(source, library)],
      [undefined, "p"],
    );
    assert.equal(await files.read(source, path.join(root, "b.ts")), "1");
    writeFileSync(path.join(root, "b.ts"), "22");
    assert.equal(await files.read(source, path.join(root, "b.ts")), "22");
  });
});
