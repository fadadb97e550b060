import type { OnText, Reply } from "../engine/ports/model";
import { Fault } from "../fault";
import type { Exchange } from "./exchange";
import { notAModelServer, streamBroken, type Subject } from "./faults";
import type { Chunk } from "./protocol";
import { endsInLoop } from "./repetition";

/** Loading a model and reading a prompt can take a slow CPU many minutes. The next token never does. */
const FIRST_TOKEN = { ms: 60 * 60_000, words: "an hour" };
const NEXT_TOKEN = { ms: 90_000, words: "90 seconds" };

/** For a server that ignores the token limit. */
const CHUNKS_PER_TOKEN = 8;
const LONGEST_REPLY = 200_000;

/** Ollama closes the stream, with no last message, once this many tokens in a row are the same. */
const OLLAMA_REPEAT_LIMIT = 30;

interface Reading {
  subject: Subject;
  exchange: Exchange;
  maxTokens: number;
  onText?: OnText;
}

/** Collects a stream into a reply, and ends one that stalls, repeats itself or never ends. */
export async function readReply(chunks: AsyncIterable<Chunk>, reading: Reading): Promise<Reply> {
  const { subject, exchange, maxTokens } = reading;
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const pieces: string[] = [];
  let text = "";
  let firstTokenMs: number | undefined;
  let end: Chunk["end"];
  let tokens: Chunk["tokens"];

  let watchdog = failAfter(FIRST_TOKEN, exchange);
  try {
    for await (const chunk of chunks) {
      end ??= chunk.end;
      tokens ??= chunk.tokens;
      const piece = chunk.text || chunk.thought;
      if (!piece) continue;
      clearTimeout(watchdog);
      watchdog = failAfter(NEXT_TOKEN, exchange);
      firstTokenMs ??= elapsed();
      pieces.push(piece);
      text += chunk.text;

      const isEnough = chunk.text !== "" && hasEnough(text, reading);
      const isEndless = pieces.length > maxTokens * CHUNKS_PER_TOKEN || text.length > LONGEST_REPLY;
      if (isEnough || isEndless || endsInLoop(text)) {
        end = isEnough ? "stop" : "length";
        break;
      }
    }
  } finally {
    clearTimeout(watchdog);
  }

  if (!end && pieces.length === 0) throw notAModelServer(subject);
  if (!end && !endsInOneToken(pieces)) throw streamBroken(subject);
  const totalMs = elapsed();
  const usage = { promptTokens: tokens?.prompt ?? 0, outputTokens: tokens?.output ?? pieces.length };
  return {
    text,
    cutOff: end !== "stop",
    usage: { ...usage, firstTokenMs: firstTokenMs ?? totalMs, totalMs },
  };
}

function hasEnough(text: string, { onText, exchange }: Reading): boolean {
  try {
    return onText?.(text) === "enough";
  } catch (error) {
    // The caller's own error must not be taken for the server's.
    exchange.fail(error);
    return true;
  }
}

function failAfter(limit: { ms: number; words: string }, exchange: Exchange): NodeJS.Timeout {
  const message = `The reply from ${exchange.url} stalled: nothing came for ${limit.words}. Retry, or restart the server.`;
  return setTimeout(() => exchange.fail(new Fault("stream-broken", message)), limit.ms);
}

function endsInOneToken(pieces: string[]): boolean {
  const last = pieces.slice(-OLLAMA_REPEAT_LIMIT).map((piece) => piece.trim());
  return last.length === OLLAMA_REPEAT_LIMIT && new Set(last).size === 1;
}
