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
const CANNOT_CHAT = /embed|rerank|minilm|\bbge\b|[-:]base\b|[-:]code\b(?!.*instruct)(?:-q|-fp|$)/i;

/** The best of the models that a server has: a coder model, and the largest that suits this machine. */
export function chooseInstalled(models: readonly InstalledModel[]): string | undefined {
  const usable = models.filter(({ name }) => !CANNOT_CHAT.test(name));
  const coders = usable.filter(({ name }) => CODER.test(name));
  const bySize = (coders.length > 0 ? coders : usable).toSorted((a, b) => a.bytes - b.bytes);
  const room = Math.min(os.totalmem() / 2, 10 * GB);
  return (bySize.findLast(({ bytes }) => bytes <= room) ?? bySize[0])?.name;
}

/** The model to offer when none is installed, with the size of its download. */
export function recommendedModel(): InstalledModel {
  const isAppleSilicon = process.platform === "darwin" && process.arch === "arm64";
  const isFast = isAppleSilicon || os.availableParallelism() >= 12;
  return isFast && os.totalmem() >= 15 * GB ? LARGE : SMALL;
}
