import { createWriteStream } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { Ollama } from "ollama";
import { EnvHttpProxyAgent, fetch, type Response } from "undici";
import { z } from "zod";
import { chatFormatOf, checkRendering, modelfileFor } from "./chat-format";
import { copyWithPreTokenizer, missedPreTokenizer } from "./pre-tokenizer";
import { withProgressBar } from "./progress-bar";
import { runProgram } from "./script";
import { findOllama, TOOLS } from "./tools";

const HUB = process.env.HF_ENDPOINT ?? "https://huggingface.co";
const NEEDED = /^([\w.-]+\.(safetensors|json)|tokenizer\.model)$/;

const Listing = z.array(z.object({ path: z.string(), size: z.number() }));
type Listing = z.infer<typeof Listing>;

export function importedName(repository: string): string {
  return `${path.posix.basename(repository).toLowerCase()}:latest`;
}

/** Downloads a chat model's safetensors from huggingface.co, and has the Ollama at `url` import them. */
export async function importModel(url: string, repository: string): Promise<void> {
  const listing = Listing.parse(await (await get(`api/models/${repository}/tree/main`)).json());
  const files = listing.filter((file) => NEEDED.test(file.path));
  if (!files.some((file) => file.path.endsWith(".safetensors"))) {
    throw new Error(`${repository} has no safetensors. For GGUF files, name it as hf.co/${repository}.`);
  }
  const format = chatFormatOf(await publishedTemplate(repository, listing));
  const folder = path.join(TOOLS, "downloads", repository);
  const name = importedName(repository);
  const ollama = await findOllama();
  const options = { cwd: folder, env: { ...ollama.env, OLLAMA_HOST: url } };
  const create = async (weights: string, ...flags: string[]): Promise<void> => {
    await writeFile(path.join(folder, "Modelfile"), modelfileFor(weights, format));
    await runProgram(ollama.command, ["create", name, ...flags], options);
  };
  await mkdir(folder, { recursive: true });
  try {
    const bytes = await download(repository, files, folder);
    console.error(`Importing it as ${name}, which can take a few minutes…`);
    // Four bits cost a very small model too much of what it knows.
    await create(".", "-q", bytes < 1e9 ? "q8_0" : "q4_K_M");
    try {
      const missed = missedPreTokenizer(
        JSON.parse(await readFile(path.join(folder, "tokenizer.json"), "utf8")),
      );
      if (missed) {
        await copyWithPreTokenizer(await weightsOf(url, name), path.join(folder, "model.gguf"), missed);
        await create("./model.gguf");
      }
      await checkRendering(url, name, format);
    } catch (error) {
      await runProgram(ollama.command, ["rm", name], options);
      throw error;
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function weightsOf(host: string, model: string): Promise<string> {
  const { modelfile } = await new Ollama({ host }).show({ model });
  return /^FROM (.+)$/m.exec(modelfile)?.[1] ?? "";
}

async function publishedTemplate(repository: string, listing: Listing): Promise<string> {
  const own = listing.find((file) => file.path === "chat_template.jinja");
  const response = await get(`${repository}/resolve/main/${own?.path ?? "tokenizer_config.json"}`);
  if (own) return response.text();
  return z.object({ chat_template: z.string().catch("") }).parse(await response.json()).chat_template;
}

/** Gives the number of bytes. */
async function download(repository: string, files: Listing, folder: string): Promise<number> {
  const total = files.reduce((bytes, file) => bytes + file.size, 0);
  let received = 0;
  await withProgressBar(repository, async (show) => {
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        show((received += chunk.length), total);
        yield chunk;
      }
    }
    for (const file of files) {
      const { body } = await get(`${repository}/resolve/main/${file.path}`);
      if (body) await pipeline(counted(body), createWriteStream(path.join(folder, file.path)));
    }
  });
  return total;
}

async function get(route: string): Promise<Response> {
  const response = await fetch(`${HUB}/${route}`, { dispatcher: new EnvHttpProxyAgent() }).catch(
    (error: Error) => {
      throw new Error(`Cannot reach ${HUB}: ${error.cause}`);
    },
  );
  if (!response.ok) throw new Error(`${HUB}/${route} answered HTTP ${response.status}.`);
  return response;
}
