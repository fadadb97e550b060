export interface Shown {
  text: string;
  /** Evaluating the text gives an equal value. */
  isLiteral: boolean;
}

const MAX_DEPTH = 200;
const KEY_DIGITS = 9;

/** A value as source code. With `asKey`, equal values give equal text: order and the last digits go. */
export function show(root: unknown, asKey = false): Shown {
  let isLiteral = true;
  const path = new Set<unknown>();
  const opaque = (text: string): string => ((isLiteral = false), text);
  const unordered = (items: string[]): string => (asKey ? items.sort() : items).join(", ");

  function write(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "number" && asKey && !Number.isInteger(value))
      return String(+value.toPrecision(KEY_DIGITS));
    if (typeof value === "function") return opaque("[Function]");
    if (typeof value === "symbol") return opaque(value.toString());
    if (typeof value !== "object" || value === null) return String(value);
    if (path.has(value) || path.size > MAX_DEPTH) return opaque("[…]");
    path.add(value);
    const text = writeObject(value);
    path.delete(value);
    return text;
  }

  function writeObject(value: object): string {
    const name = classOf(value);
    if (Array.isArray(value)) return `[${Array.from(value, write).join(", ")}]`;
    if (value instanceof Map || value instanceof Set)
      return `new ${name}([${unordered([...value].map(write))}])`;
    if (value instanceof Date) return `new Date(${write(value.toJSON() ?? NaN)})`;
    if (value instanceof RegExp) return String(value);
    if (value instanceof URL || value instanceof URLSearchParams)
      return `new ${name}(${write(String(value))})`;
    if (value instanceof Error) return opaque(`[${value.name}: ${value.message}]`);
    if (value instanceof ArrayBuffer) return `${write(new Uint8Array(value))}.buffer`;
    if (ArrayBuffer.isView(value)) return `new ${name}(${write(Array.from(value as Uint8Array))})`;
    const fields = Object.entries(value).map(
      ([key, field]) => `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : write(key)}: ${write(field)}`,
    );
    const body = fields.length > 0 ? `{ ${unordered(fields)} }` : "{}";
    return name === "Object" ? body : opaque(`${name} ${body}`);
  }

  return { text: write(root), isLiteral };
}

export function classOf(value: object): string {
  return (Object.getPrototypeOf(value) as object | null)?.constructor?.name ?? "Object";
}
