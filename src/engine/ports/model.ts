export interface Server {
  /** As the user wrote it: the scheme and the port may be missing. */
  host: string;
  protocol: "ollama" | "openai";
  apiKey?: string;
}

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ModelRequest {
  model: string;
  messages: Message[];
  /** The start of the answer. A server may continue it, or ignore it and start anew. */
  prefill?: string;
  /** A JSON schema for the answer. A server may ignore it, so callers validate. */
  schema?: object;
  temperature: number;
  seed: number;
  maxTokens: number;
}

export interface Reply {
  /** What the server sent, without the prefill. */
  text: string;
  /** The reply ran into the token limit, or was ended because it only repeated itself. */
  cutOff: boolean;
  usage: Usage;
}

export interface Usage {
  /** Zero when the caller ended the stream before the server had reported it. */
  promptTokens: number;
  outputTokens: number;
  firstTokenMs: number;
  totalMs: number;
}

/** Gets the whole reply so far. Returning "enough" closes the stream and counts as a normal end. */
export type OnText = (text: string) => "enough" | "more";

/** Methods throw a `Fault` that names the cause, or the signal's reason once it aborts. */
export interface Model {
  complete(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply>;
  /** Loads the model and has it read `messages`, so that a request which begins with them starts at once. */
  warm(model: string, messages: Message[], signal: AbortSignal): Promise<void>;
}
