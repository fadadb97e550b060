import assert from "node:assert/strict";
import { chatFormatOf, checkRendering } from "../../../scripts/chat-format";
import { ensureAnyModel } from "../../../scripts/ollama";
import { recommendedModel } from "../../../src/model/choice";
import { sendJson } from "../../support/mock-server";
import { useServers } from "../../support/model";

describe("getting a model for npm start", () => {
  const { mock } = useServers();

  it("pulls the recommended model once", async () => {
    const { url, requests } = await mock({ models: [] });
    assert.equal(await ensureAnyModel(url), recommendedModel().name);
    assert.equal(await ensureAnyModel(url), recommendedModel().name);
    assert.equal(requests.filter(({ path }) => path === "/api/pull").length, 1);
  });

  it("reads the default system message from a published template", () => {
    const turn = "{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}";
    const own = "{{ '<|im_start|>system\\n' + messages[0].content + '<|im_end|>\\n' }}";
    const fallback = "{{ '<|im_start|>system\\nYou are helpful.<|im_end|>\\n' }}";
    assert.deepEqual(chatFormatOf(own + fallback + turn), { system: "You are helpful." });
    assert.deepEqual(chatFormatOf(turn), { system: undefined });
    assert.throws(() => chatFormatOf("[INST] {{ message }} [/INST]"), /ChatML/);
  });

  it("notices a model that was left with Ollama's bare template", async () => {
    const bare = { _debug_info: { rendered_template: "Hi" } };
    const { url } = await mock({ replies: [(response) => sendJson(response, 200, bare)] });
    await assert.rejects(checkRendering(url, "bare", {}), /published format/);
  });
});
