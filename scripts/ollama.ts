import path from "node:path";
import { listModels, pullModel } from "../src/model/admin";
import { chooseInstalled, recommendedModel } from "../src/model/choice";
import { isInside } from "../src/project/paths";
import { reportOf } from "../src/fault";
import { importedName, importModel } from "./hugging-face";
import { withProgressBar } from "./progress-bar";
import { startService, type Service } from "./service";
import { findOllama, TOOLS } from "./tools";

/** For a network that reaches huggingface.co and not Ollama's library. Best first. */
const STAND_INS = ["Qwen/Qwen2.5-Coder-1.5B-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct"];

const signal = new AbortController().signal;

/** An Ollama that was installed into `.tools` keeps its models there too, unless OLLAMA_MODELS says otherwise. */
export async function startOllama(url: string, models?: string): Promise<Service> {
  const tool = await findOllama();
  const own = isInside(TOOLS, tool.command) ? path.join(TOOLS, "models") : undefined;
  const folder = models ?? process.env.OLLAMA_MODELS ?? own;
  const env = {
    ...tool.env,
    OLLAMA_HOST: url,
    OLLAMA_NO_CLOUD: "1",
    ...(folder && { OLLAMA_MODELS: folder }),
  };
  return startService({ ...tool, env }, ["serve"], url);
}

/**
 * Gets a model unless the server has it, and gives its name there. `owner/name` is one on huggingface.co,
 * and any other name is one in Ollama's library.
 */
export async function ensureModel(url: string, name: string): Promise<string> {
  const server = { host: url, protocol: "ollama" } as const;
  const isOnHub = /^\w[\w-]*\/[\w.-]+$/.test(name);
  const served = isOnHub ? importedName(name) : name;
  const installed = await listModels(server, signal);
  if (installed.some((model) => [served, `${served}:latest`].includes(model.name))) return served;
  if (isOnHub) await importModel(url, name);
  else {
    await withProgressBar(name, (show) =>
      pullModel(server, name, signal, ({ completed, total }) => show(completed, total)),
    );
  }
  return served;
}

/** An installed model, else the first that can be had. */
export async function ensureAnyModel(url: string): Promise<string> {
  const installed = chooseInstalled(await listModels({ host: url, protocol: "ollama" }, signal));
  if (installed) return installed;
  for (const name of [recommendedModel().name, ...STAND_INS]) {
    try {
      return await ensureModel(url, name);
    } catch (error) {
      console.error(`Could not get ${name}. ${reportOf(error).message}`);
    }
  }
  throw new Error("No model could be had. Check the network, or name one: npm start -- --model NAME");
}
