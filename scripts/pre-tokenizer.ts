// Ollama's import knows only a few ways to split text into words, and silently gives any other model a generic
// one. That cuts ` (` and ` ==` in two, which SmolLM never saw in training: it then misreads and miscopies code.
import { createReadStream, createWriteStream, openAsBlob } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { buildGgufHeader, gguf, GGUFValueType } from "@huggingface/gguf";
import { z } from "zod";

const SmolLmTokenizer = z.object({
  pre_tokenizer: z.object({
    pretokenizers: z.tuple([
      z.object({ type: z.literal("Digits"), individual_digits: z.literal(true) }),
      z.object({ type: z.literal("ByteLevel"), use_regex: z.literal(true) }),
    ]),
  }),
});

/** GGUF's name for the splitting in a published `tokenizer.json`, where Ollama is known to miss it. */
export function missedPreTokenizer(published: unknown): string | undefined {
  return SmolLmTokenizer.safeParse(published).success ? "smollm" : undefined;
}

export async function copyWithPreTokenizer(from: string, to: string, name: string): Promise<void> {
  const { typedMetadata, tensorDataOffset, ...layout } = await gguf(from, {
    allowLocalFile: true,
    typedMetadata: true,
  });
  typedMetadata["tokenizer.ggml.pre"] = { type: GGUFValueType.STRING, value: name };
  const header = await buildGgufHeader(await openAsBlob(from), typedMetadata, layout);
  await writeFile(to, new Uint8Array(await header.arrayBuffer()));
  await pipeline(
    createReadStream(from, { start: Number(tensorDataOffset) }),
    createWriteStream(to, { flags: "a" }),
  );
}
