import type { Server } from "../engine/ports/model";
import { Fault } from "../fault";
import { quickExchange } from "./exchange";
import { listTags } from "./ollama";

/** Ollama forwards some models to a cloud, even from localhost and through its OpenAI-compatible API. */
export async function refuseCloudModel(server: Server, model: string, signal: AbortSignal): Promise<void> {
  if (hasCloudName(model) || (await isForwarded(server, model, signal))) throw cloudModel(model);
}

export function hasCloudName(model: string): boolean {
  return /[:-]cloud$/i.test(model.trim());
}

export function cloudModel(model: string): Fault {
  return new Fault(
    "cloud-model",
    `${model} is a cloud model: Ollama would send your code on to another host. Choose a model that runs on the server itself.`,
  );
}

async function isForwarded(server: Server, model: string, signal: AbortSignal): Promise<boolean> {
  try {
    const tags = await quickExchange(server, signal, (connection) =>
      listTags({ ...connection, url: connection.url.replace(/\/v1$/, "") }),
    );
    return tags.some((tag) => tag.remote_host && fullName(tag.name) === fullName(model));
  } catch (error) {
    // A server without Ollama's list has no such models.
    const hasNoList =
      error instanceof Fault &&
      (error.cause === "not-a-model-server" ||
        (server.protocol === "openai" && error.cause !== "server-down"));
    if (hasNoList) return false;
    throw error;
  }
}

function fullName(model: string): string {
  const name = model
    .trim()
    .toLowerCase()
    .replace(/^(.*registry\.ollama\.ai\/)?(library\/)?/, "");
  return /:[^/]*$/.test(name) ? name : `${name}:latest`;
}
