import os from "node:os";

export interface InstalledModel {
  name: string;
  /** Zero where the server does not say. */
  bytes: number;
}

const GB = 1e9;
const SMALL = { name: "qwen2.5-coder:1.5b", bytes: 0.99 * GB };
const LARGE = { name: "qwen2.5-coder:7b", bytes: 4.7 * GB };

const CODER = /code|devstral/i;
const CANNOT_CHAT = /embed|rerank|minilm|\bbge\b|[-:]base\b|:(.*-)?code\b/i;

/** The best of the models that a server has: a coder model, and the largest that suits this machine. */
export function chooseInstalled(models: readonly InstalledModel[]): string | undefined {
  const bySize = models.filter(({ name }) => !CANNOT_CHAT.test(name)).toSorted((a, b) => a.bytes - b.bytes);
  const fitting = bySize.filter(({ bytes }) => bytes <= Math.min(os.totalmem() * 0.6, 20 * GB));
  return (fitting.findLast(({ name }) => CODER.test(name)) ?? fitting.at(-1) ?? bySize[0])?.name;
}

/** The model to offer when none is installed, with the size of its download. */
export function recommendedModel(): InstalledModel {
  const isAppleSilicon = process.platform === "darwin" && process.arch === "arm64";
  const isFast = isAppleSilicon || os.availableParallelism() >= 12;
  return isFast && os.totalmem() >= 15 * GB ? LARGE : SMALL;
}
