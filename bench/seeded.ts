import { createHash } from "node:crypto";

/** A number in [0, 1) that depends only on the seed and the key. */
export function draw(seed: number, key: string): number {
  return createHash("sha256").update(`${seed}:${key}`).digest().readUInt32BE() / 2 ** 32;
}

/** An order in which two items keep their places relative to each other, whatever else is in the list. */
export function shuffle<T extends { id: string }>(items: readonly T[], seed: number, salt = ""): T[] {
  return items
    .map((item) => ({ item, rank: draw(seed, salt + item.id) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
