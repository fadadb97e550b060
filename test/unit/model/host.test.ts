import assert from "node:assert/strict";
import { chooseInstalled } from "../../../src/model/choice";
import { resolveHost } from "../../../src/model/host";
import { withEnvironment } from "../../support/environment";

describe("hosts as people write them", () => {
  for (const [host, url, isLocal] of [
    ["localhost", "http://localhost:11434", true],
    ["0.0.0.0", "http://127.0.0.1:11434", true],
    ["0.0.0.0:9000", "http://127.0.0.1:9000", true],
    [":9000", "http://127.0.0.1:9000", true],
    ["9000", "http://127.0.0.1:9000", true],
    [' "127.0.0.2:9000/" ', "http://127.0.0.2:9000", true],
    ["::1", "http://[::1]:11434", true],
    ["[::]:9000", "http://[::1]:9000", true],
    ["2001:db8::7", "http://[2001:db8::7]:11434", false],
    ["box", "http://box:11434", false],
    ["HTTP://Box/", "http://box:11434", false],
    ["box:80", "http://box", false],
    ["https://box", "https://box", false],
    ["http://box/ollama/", "http://box/ollama", false],
    ["box:9000/team/api", "http://box:9000/team", false],
    ["localhost:9000/v1", "http://localhost:9000", true],
    ["http://localhost/api", "http://localhost:11434", true],
    ["https://ann:p@ss@box", "https://box", false],
    ["localhost.example.com", "http://localhost.example.com:11434", false],
    ["127.0.0.1.example.com", "http://127.0.0.1.example.com:11434", false],
  ] as const) {
    it(`reads ${host}`, () => assert.deepEqual(resolveHost(host, "ollama"), { url, isLocal }));
  }

  for (const [host, url] of [
    ["box", "http://box:8080/v1"],
    ["http://box:1234/v1/", "http://box:1234/v1"],
    ["https://box/llm/v1/chat/completions", "https://box/llm/v1"],
  ]) {
    it(`reads ${host} for an OpenAI-compatible server`, () =>
      assert.equal(resolveHost(host!, "openai").url, url));
  }

  it("takes OLLAMA_HOST when none is given, and else the default", async () => {
    const urlWith = (OLLAMA_HOST?: string) =>
      withEnvironment({ OLLAMA_HOST }, () => resolveHost("", "ollama").url);
    assert.equal(await urlWith("box:9000"), "http://box:9000");
    assert.equal(await urlWith(undefined), "http://127.0.0.1:11434");
  });

  it("refuses what is no address, without showing a password", () => {
    for (const host of ["two words", "ftp://box", "box:99999", "http://ann:secret@box:port", "http://"]) {
      assert.throws(() => resolveHost(host, "ollama"), /^(?!.*secret).*is not a server's address/, host);
    }
  });
});

describe("the choice among installed models", () => {
  const choose = (sizes: Record<string, number>) =>
    chooseInstalled(Object.entries(sizes).map(([name, gigabytes]) => ({ name, bytes: gigabytes * 1e9 })));

  it("prefers the largest coder model that fits", () => {
    const sizes = {
      "llama3.2:3b": 1.5,
      "qwen2.5-coder:0.5b": 0.4,
      "qwen2.5-coder:1.5b": 1,
      "qwen3-coder:480b": 290,
    };
    assert.equal(choose(sizes), "qwen2.5-coder:1.5b");
  });

  it("passes over models that cannot chat", () => {
    const sizes = { "qwen2.5-coder:1.5b-base": 1, "nomic-embed-code": 0.3, "codellama:7b-code": 1 };
    assert.equal(choose(sizes), undefined);
    assert.equal(choose({ ...sizes, "gemma3:1b": 0.8 }), "gemma3:1b");
  });

  it("takes a general model that fits over a coder model that does not", () => {
    assert.equal(choose({ "qwen3-coder:480b": 290, "gemma3:1b": 0.8 }), "gemma3:1b");
  });
});
