import assert from "node:assert/strict";
import { execFileSync, type ChildProcess } from "node:child_process";
import { APPROVAL, sendToken } from "../../support/mock-server";
import { DONE, replyOf, RIGHT, STUB, useStub, WRONG } from "./support";

describe("the terminal command", function () {
  // A test may start the command several times, on a busy machine.
  this.timeout(180_000);
  const { refine, redraft, server, read, write, pathOf } = useStub();

  it("prints a diff, reports on standard error, and leaves the file alone", async () => {
    const { code, stdout, stderr } = await refine();
    assert.equal(code, 0, stderr);
    assert.match(
      stdout,
      /^--- a\/a\.js\n\+\+\+ b\/a\.js\n@@[^]*\n- {2}\/\/ TODO\n\+ {2}return n \* 2;\n }\n$/,
    );
    assert.match(stderr, /Draft 1: passed/);
    assert.equal(read("a.js"), STUB);
  });

  for (const [name, file, save] of [
    ["CRLF and a byte order mark", "a.js", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["no last newline", "a.js", (text: string) => text.trimEnd()],
    ["a form feed", "a.js", (text: string) => `${text}\f\n`],
    ["spaces and accents in its path", "my code/été.js", (text: string) => text],
  ] as const) {
    it(`prints a diff that applies to a file with ${name}`, async () => {
      write(file, save(STUB));
      const { stdout } = await refine([], { file });
      execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], {
        cwd: pathOf(),
        input: stdout,
      });
      assert.equal(read(file), save(DONE));
    });
  }

  it("prints the run as JSON", async () => {
    server().script.replies = [WRONG, RIGHT];
    const { verdict, stopReason, iterations, text } = JSON.parse((await refine(["--json"])).stdout);
    assert.deepEqual([verdict, stopReason, text], ["passed", "good", DONE]);
    assert.deepEqual([iterations[0].review.verdict, iterations[1].review.verdict], ["failed", "passed"]);
    assert.match(iterations[0].diff, /\+ {2}return n \* 3;/);
  });

  it("exits 1 for a failed draft, and does not write it", async () => {
    server().script.replies = [WRONG];
    const { code, stdout } = await refine(["--write", "--max-iterations", "2"]);
    assert.deepEqual([code, read("a.js"), server().drafts.length], [1, STUB, 2]);
    assert.match(stdout, /n \* 3/);
  });

  it("exits 2 with the cause when there is no draft", async () => {
    server().script.models = ["other:1b"];
    const missing = await refine(["--model", "nope"]);
    assert.deepEqual([missing.code, missing.stdout], [2, ""]);
    assert.match(missing.stderr, /ollama pull nope/);
    await server().close();
    const down = await refine();
    assert.equal(down.code, 2);
    assert.match(down.stderr, /ollama serve/);
  });

  it("still offers an earlier draft after a fault", async () => {
    server().script.replies = [WRONG, (response) => response.destroy()];
    const { code, stdout, stderr } = await refine();
    assert.equal(code, 1);
    assert.match(stdout, /n \* 3/);
    assert.match(stderr, /stopped or restarted/);
  });

  it("saves nothing after a fault, even a draft that did not fail", async () => {
    const stub = STUB.replace("// double(2) -> 4\n", "");
    write("a.js", stub);
    server().script.structured = () => (response) => response.destroy();
    const { code, stdout } = await refine(["--write"]);
    assert.deepEqual([code, read("a.js")], [2, stub]);
    assert.match(stdout, /n \* 2/);
  });

  it("exits 2 for a mistaken option, and says what is wrong", async () => {
    for (const [args, message] of [
      [["--lines", "4-2"], /first and the last line/],
      [["--lines", "0-2"], /counted from 1/],
      [["--lines", "3-99"], /last line is 5/],
      [["--max-iterations", "0"], /whole number from 1/],
      [["--host", "two words"], /not a server's address/],
    ] as const) {
      const { code, stderr } = await refine([...args]);
      assert.equal(code, 2);
      assert.match(stderr, message);
    }
    assert.match((await refine([], { file: "b.js" })).stderr, /Cannot read b\.js: no such file/);
  });

  it("picks an installed coder model, and passes on the reviewer and the key", async () => {
    server().script.models = ["chat:1b", "some-coder:1b"];
    write("a.js", STUB.replace("double(2) -> 4", "Nothing more."));
    await refine(["--reviewer-model", "chat:1b"], { env: { REDRAFT_API_KEY: "k3y" } });
    const review = server().requests.find(({ body }) => body.format?.properties?.score);
    assert.deepEqual([server().drafts[0]!.body.model, review?.body.model], ["some-coder:1b", "chat:1b"]);
    assert.equal(server().drafts[0]!.headers.authorization, "Bearer k3y");
  });

  it("takes the nearest project as the root", async () => {
    write("package.json", "{}");
    write("inner/package.json", "{}");
    write("inner/src/a.js", STUB);
    const { source } = JSON.parse((await refine(["--json"], { file: "inner/src/a.js" })).stdout);
    assert.equal(source.root, pathOf("inner"));
  });

  it("runs a draft in the user's environment only when asked", async () => {
    const environmentWith = async (...args: string[]) =>
      JSON.parse((await refine(["--json", ...args])).stdout).iterations[0].review.environment;
    assert.equal(await environmentWith(), undefined);
    assert.equal((await environmentWith("--run-tests")).verdict, "passed");
  });

  it("lets no text from the model command the terminal", async () => {
    const escapes = "\x1b]0;title\x07\x9b2J\u202e";
    write("a.js", STUB.replace("double(2) -> 4", "Nothing more."));
    server().script.replies = [replyOf(`return n * 2; // ${escapes}`)];
    const finding = { category: "clarity", line: 1, message: `Unclear ${escapes}` };
    server().script.structured = () => APPROVAL.replace("[]", JSON.stringify([finding]));
    for (const args of [[], ["--json"]]) {
      const { stdout, stderr } = await refine(args);
      assert.match(stdout, /\\u001b\]0;title/);
      assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202e]/u);
    }
  });

  // Windows has no way to send Ctrl+C to one process.
  if (process.platform !== "win32") {
    it("stops on Ctrl+C, frees the server, and shows what there is", async () => {
      let command: ChildProcess;
      server().script.replies = [WRONG, (response) => (sendToken(response, "f"), command.kill("SIGINT"))];
      const { code, stdout } = await refine(["--write"], { onStart: (child) => (command = child) });
      await server().drafts[1]!.closed;
      assert.deepEqual([code, read("a.js")], [130, STUB]);
      assert.match(stdout, /n \* 3/);
    });
  }

  it("prints the workflow", async () => {
    const { code, stdout } = await redraft(["--workflow"]);
    assert.equal(code, 0);
    assert.match(stdout, /generate[^]*```mermaid\n[^]*improve/);
  });
});
