import type { Message, ModelRequest } from "../engine/ports/model";
import type { InstalledModel } from "./choice";
import type { Exchange } from "./exchange";

/** What differs between kinds of server. */
export interface Protocol {
  /** Ends with no `end` chunk when the server closes the stream early. */
  chat(exchange: Exchange, request: ModelRequest): AsyncIterable<Chunk>;
  list(exchange: Exchange): Promise<InstalledModel[]>;
}

export interface Chunk {
  text: string;
  /** Reasoning, from a model that cannot be told not to think. It only shows that the server is at work. */
  thought?: string;
  end?: "stop" | "length";
  tokens?: { prompt: number; output: number };
}

export function messagesOf({ messages, prefill }: ModelRequest): Message[] {
  return prefill ? [...messages, { role: "assistant", content: prefill }] : messages;
}
