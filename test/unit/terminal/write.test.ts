import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { sendLine } from "../../support/mock-server";
import { DONE, RIGHT, STUB, useStub } from "./support";

describe("redraft --write", () => {
  const { refine, server, read, write, pathOf } = useStub();

  it("replaces the file behind a link in one step, and keeps its mode", async () => {
    chmodSync(pathOf("a.js"), 0o766);
    symlinkSync("a.js", pathOf("link.js"));
    const before = statSync(pathOf("a.js"));
    assert.equal((await refine(["--write"], { file: "link.js" })).code, 0);
    const after = statSync(pathOf("a.js"));
    assert.deepEqual([read("a.js"), after.mode], [DONE, before.mode]);
    assert.notEqual(after.ino, before.ino);
    assert.ok(lstatSync(pathOf("link.js")).isSymbolicLink());
    assert.deepEqual(readdirSync(pathOf()).sort(), ["a.js", "link.js"]);
  });

  it("never overwrites a change made meanwhile, and still prints the draft", async () => {
    const edited = `${STUB}// Mine.\n`;
    server().script.replies = [
      (response) => {
        write("a.js", edited);
        sendLine(response, { message: { content: RIGHT }, done: true });
      },
    ];
    const { code, stdout, stderr } = await refine(["--write"]);
    assert.deepEqual([code, read("a.js")], [2, edited]);
    assert.match(stderr, /a\.js changed .* nothing was written/);
    assert.match(stdout, /n \* 2/);
  });

  for (const encoding of ["latin1", "utf16le"] as const) {
    it(`refuses a file in ${encoding} by name`, async () => {
      const bytes = Buffer.from(encoding === "latin1" ? `${STUB}// café\n` : STUB, encoding);
      write("a.js", bytes);
      const { code, stderr } = await refine(["--write"]);
      assert.deepEqual([code, readFileSync(pathOf("a.js")), server().requests], [2, bytes, []]);
      assert.match(stderr, /a\.js is not UTF-8/);
    });
  }
});
