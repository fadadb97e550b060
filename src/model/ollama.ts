import { Ollama, type ModelResponse } from "ollama";
import type { Exchange } from "./exchange";
import { messagesOf, type Protocol } from "./protocol";

/** The same on every call, the warm-up included, because a change of either reloads the model. */
const CONTEXT = { num_ctx: 4096 };
/** Left on, these silently drop the start of a prompt that overflows the context. */
const KEEP_THE_PROMPT = { truncate: false, shift: false };

export const ollama: Protocol = {
  async *chat(exchange, request) {
    const stream = await ollamaClient(exchange).chat({
      model: request.model,
      messages: messagesOf(request),
      format: request.schema,
      stream: true,
      think: false,
      keep_alive: "30m",
      ...KEEP_THE_PROMPT,
      options: {
        ...CONTEXT,
        temperature: request.temperature,
        seed: request.seed,
        num_predict: request.maxTokens,
        // Older servers default to 1.1, which distorts code.
        repeat_penalty: 1,
      },
    });
    try {
      for await (const { message, done, done_reason, prompt_eval_count, eval_count } of stream) {
        yield {
          text: message?.content ?? "",
          thought: message?.thinking,
          ...(done && {
            end: done_reason === "length" ? "length" : "stop",
            tokens: { prompt: prompt_eval_count ?? 0, output: eval_count ?? 0 },
          }),
        };
      }
    } catch (error) {
      if (!endedEarly(error)) throw error;
    }
  },

  async list(exchange) {
    const models = await listTags(exchange);
    return models.filter((model) => !model.remote_host).map(({ name, size }) => ({ name, bytes: size ?? 0 }));
  },
};

/** A model with a `remote_host` is one that the server forwards to a cloud. */
export async function listTags(exchange: Exchange): Promise<(ModelResponse & { remote_host?: string })[]> {
  return [...(await ollamaClient(exchange).list()).models];
}

export function ollamaClient({ url, fetch }: Exchange): Ollama {
  return new Ollama({ host: url, fetch });
}

/** The client has only these words for a stream that closed cleanly before its last message. */
export function endedEarly(error: unknown): boolean {
  return error instanceof Error && error.message.startsWith("Did not receive done");
}
