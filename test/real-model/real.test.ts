import assert from "node:assert/strict";
import { startTestOllama } from "../../scripts/test-ollama";
import { useFolder } from "../support/command";
import { ask, assertFault } from "../support/model";

// A small model's wording varies with the CPU, so each test asserts only what any wording gives.
describe("a real Ollama with a real model", function () {
  this.timeout(20 * 60_000);
  const { redraft, read, write } = useFolder();
  let ollama: Awaited<ReturnType<typeof startTestOllama>>;
  before(async () => (ollama = await startTestOllama()));
  after(() => ollama?.stop());

  const say = (content: string, options: Parameters<typeof ask>[1] = {}) =>
    ask(ollama.url, {
      model: ollama.model,
      messages: [{ role: "user", content }],
      temperature: 0,
      ...options,
    });

  it("takes a stub to code that passes its examples, through the built command", async () => {
    const stub = 'def add(a, b):\n    """Return the sum of a and b.\n\n    >>> add(2, 3)\n    5\n    """\n';
    write("add.py", `${stub}    pass\n`);
    const { code, stdout, stderr } = await redraft([
      "add.py",
      "--lines",
      "1-7",
      "--host",
      ollama.url,
      "--json",
      "--write",
    ]);
    assert.equal(code, 0, stderr);
    const { verdict, text } = JSON.parse(stdout);
    assert.deepEqual([verdict, read("add.py")], ["passed", text]);
    assert.ok(text.startsWith(stub), text);
  });

  it("continues a prefill, and keeps to a schema", async () => {
    const { text } = await say("Count from 1 to 9.", { prefill: "1, 2, 3, 4, 5,", maxTokens: 3 });
    assert.match(text, /^ 6/);
    const schema = { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] };
    assert.match((await say("Is 1 odd? Answer in JSON.", { schema, maxTokens: 12 })).text, /^\s*\{\s*"ok"/);
  });

  it("splits code into the tokens that the model was trained on", async () => {
    const tokensIn = async (text: string) => (await say(text, { maxTokens: 1 })).usage.promptTokens;
    assert.equal((await tokensIn("a == (b")) - (await tokensIn("a")), 3);
  });

  it("names a missing model, and refuses a prompt that is too long", async () => {
    await assertFault(say("Hi", { model: "absent:1b" }), "model-missing", /absent:1b/);
    await assertFault(say("one two ".repeat(4000)), "prompt-too-long", /too long/);
  });

  it("names a kill in mid-stream, and works again after a restart", async () => {
    let killed: Promise<void> | undefined;
    const onText = () => ((killed ??= ollama.stop()), "more" as const);
    await assertFault(
      say("Count to 200.", { prefill: "1, 2, 3,", onText }),
      "stream-broken",
      /stopped or restarted/,
    );
    await killed;
    await assertFault(say("Hi"), "server-down", /ollama serve/);
    ollama = await startTestOllama(Number(new URL(ollama.url).port));
    assert.notEqual((await say("Count to 200.", { prefill: "1, 2, 3,", maxTokens: 3 })).text, "");
  });
});
