const MAX_YIELDED = 1000;

/** What a generator yields stands for it. Any other value stands for itself. */
export async function unrolled(value: unknown): Promise<unknown> {
  if (!/Generator|Iterator/.test(Object.prototype.toString.call(value))) return value;
  const items: unknown[] = [];
  for await (const item of value as AsyncIterable<unknown>) if (items.push(item) >= MAX_YIELDED) break;
  return items;
}
