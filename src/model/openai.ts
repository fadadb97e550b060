import OpenAI from "openai";
import type { Exchange } from "./exchange";
import { messagesOf, type Protocol } from "./protocol";

/** How vLLM and llama.cpp are told to continue the last message. Other servers ignore it. */
const CONTINUE = { continue_final_message: true, add_generation_prompt: false };
/** Their switches for what Ollama calls `think: false` and `repeat_penalty`. */
const PLAIN_SAMPLING = { chat_template_kwargs: { enable_thinking: false }, repeat_penalty: 1 };

export const openai: Protocol = {
  async *chat(exchange, request) {
    const stream = await client(exchange).chat.completions.create({
      model: request.model,
      messages: messagesOf(request),
      stream: true,
      stream_options: { include_usage: true },
      temperature: request.temperature,
      seed: request.seed,
      max_tokens: request.maxTokens,
      ...PLAIN_SAMPLING,
      ...(request.prefill ? CONTINUE : {}),
      ...(request.schema && {
        response_format: {
          type: "json_schema",
          json_schema: { name: "answer", schema: { ...request.schema } },
        },
      }),
    });
    for await (const { choices, usage } of stream) {
      const delta: { content?: string | null; reasoning_content?: string; reasoning?: string } =
        choices?.[0]?.delta ?? {};
      const reason = choices?.[0]?.finish_reason;
      yield {
        text: delta.content ?? "",
        thought: delta.reasoning_content ?? delta.reasoning,
        ...(reason && { end: reason === "length" ? "length" : "stop" }),
        ...(usage && { tokens: { prompt: usage.prompt_tokens, output: usage.completion_tokens } }),
      };
    }
  },

  async list(exchange) {
    // `models.list()` would take any page at all for an empty list.
    const { data } = await client(exchange).get<{ data: OpenAI.Model[] }>("/models");
    return data.map(({ id }) => ({ name: id, bytes: 0 }));
  },
};

/** The exchange sends the key and keeps the time, and a retry is the user's choice. */
function client({ url, fetch }: Exchange): OpenAI {
  return new OpenAI({
    baseURL: url,
    fetch,
    apiKey: "unused",
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    logLevel: "off",
  });
}
