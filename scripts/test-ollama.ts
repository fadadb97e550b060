import path from "node:path";
import getPort from "get-port";
import { ensureModel, startOllama } from "./ollama";
import type { Service } from "./service";
import { TOOLS } from "./tools";

const TEST_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct";

/** An Ollama on a port and a model folder of its own, with the smallest model that can write a function. */
export async function startTestOllama(port?: number): Promise<Service & { model: string }> {
  const url = `http://127.0.0.1:${port ?? (await getPort({ host: "127.0.0.1" }))}`;
  const service = await startOllama(url, path.join(TOOLS, "test-models"));
  try {
    return { ...service, model: await ensureModel(url, TEST_MODEL) };
  } catch (error) {
    await service.stop();
    throw error;
  }
}
