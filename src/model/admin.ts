import type { Server } from "../engine/ports/model";
import { Fault } from "../fault";
import type { InstalledModel } from "./choice";
import { cloudModel, hasCloudName } from "./cloud";
import { exchange, quickExchange } from "./exchange";
import { streamBroken } from "./faults";
import { endedEarly, ollamaClient } from "./ollama";
import { PROTOCOLS } from "./protocols";

export interface PullProgress {
  status: string;
  /** Bytes, over all the model's files seen so far. */
  completed: number;
  total: number;
}

/** The models that run on the server itself. Throws a `Fault`, so it also tells whether the server is up. */
export async function listModels(server: Server, signal: AbortSignal): Promise<InstalledModel[]> {
  const models = await quickExchange(server, signal, PROTOCOLS[server.protocol].list);
  return models.filter(({ name }) => !hasCloudName(name));
}

/** Has an Ollama server download a model. Aborting keeps what has come, and a later pull goes on from there. */
export async function pullModel(
  server: Server,
  name: string,
  signal: AbortSignal,
  onProgress: (progress: PullProgress) => void,
): Promise<void> {
  if (server.protocol !== "ollama") {
    throw new Fault("bad-input", "Only an Ollama server can pull a model. Load it on the server itself.");
  }
  if (hasCloudName(name)) throw cloudModel(name);
  const subject = { server, model: name };
  await exchange(subject, signal, async (connection) => {
    const files = new Map<string, Omit<PullProgress, "status">>();
    const sum = (key: "completed" | "total"): number =>
      [...files.values()].reduce((bytes, file) => bytes + file[key], 0);
    try {
      const stream = await ollamaClient(connection).pull({ model: name, stream: true });
      for await (const { status, digest, completed = 0, total = 0 } of stream) {
        if (digest) files.set(digest, { completed, total });
        onProgress({ status, completed: sum("completed"), total: sum("total") });
      }
    } catch (error) {
      throw endedEarly(error) ? streamBroken(subject) : error;
    }
  });
}
