import { classOf, show } from "./show";

export interface Observed {
  value: unknown;
  printed: string;
  /** Evaluates text where the call was made. */
  evaluate(text: string): unknown;
}

const RELATIVE = 1e-6;
const ABSOLUTE = 1e-9;
const OTHER_SPELLINGS: Record<string, unknown> = { True: true, False: false, None: null };

/** Whether the call gave what the text says. Undefined when the text cannot be understood. */
export function matches(text: string, { value, printed, evaluate }: Observed): boolean | undefined {
  if (printed && loosely(printed) === loosely(text)) return true;
  const actual = printed && value === undefined ? printed.trim() : value;
  try {
    const expected = Object.hasOwn(OTHER_SPELLINGS, text) ? OTHER_SPELLINGS[text] : evaluate(text);
    if (text === "None" && actual === undefined) return true;
    // An unquoted string can be an expression by accident, as 2020-01-01 is. A bare number is a number.
    const isUnquoted = actual === text && !/^(-?[\d.]+|true|false|null|undefined|[[{].*)$/s.test(text);
    return isUnquoted || areClose(actual, expected, []);
  } catch {
    if (typeof actual === "string") return actual.trim() === text || fitsEllipsis(actual, text);
    const shown = loosely(show(actual).text);
    if (shown === loosely(text) || fitsEllipsis(shown, loosely(text))) return true;
    if (actual instanceof Map || actual instanceof Set) return contents(show(actual).text) === contents(text);
    if (actual instanceof Date && actual.toJSON() === text) return true;
    return actual === undefined ? false : undefined;
  }
}

/** Node's console and this sandbox differ in quotes and spaces. */
function loosely(text: string): string {
  return text
    .replace(/<BLANKLINE>/g, "")
    .replace(/'/g, '"')
    .replace(/\s*([[\]{},:])\s*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

/** `Map(1) { 'a' => 1 }` and `new Map([["a", 1]])` hold the same words. */
function contents(text: string): string {
  return String(text.replace(/^(new )?\w+(\(\d+\))?/, "").match(/[\p{L}\p{N}.-]+/gu));
}

function fitsEllipsis(actual: string, text: string): boolean {
  const parts = text.split("...").map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return parts.length > 1 && new RegExp(`^${parts.join(".*")}$`, "s").test(actual);
}

function areClose(actual: unknown, expected: unknown, path: unknown[]): boolean {
  if (actual === expected || Object.is(actual, expected)) return true;
  if (typeof actual === "number" && typeof expected === "number") {
    const gap = Math.abs(actual - expected);
    const areWhole = Number.isSafeInteger(actual) && Number.isSafeInteger(expected);
    // Far from zero, a relative tolerance would hide a difference of whole units.
    const tolerance =
      Math.abs(expected) > 2 ** 53
        ? Math.abs(expected) * 1e-12
        : Math.min(Math.abs(expected) * RELATIVE, 1e-3);
    return !areWhole && Number.isFinite(gap) && gap <= Math.max(ABSOLUTE, tolerance);
  }
  if (typeof actual === "bigint" && typeof expected === "number") return Number(actual) === expected;
  if (!isObject(actual) || !isObject(expected)) return false;
  if (path.includes(actual)) return true;
  const close = (a: unknown, b: unknown): boolean => areClose(a, b, [...path, actual]);

  if (Array.isArray(expected)) {
    const items = Array.isArray(actual) || ArrayBuffer.isView(actual) ? (actual as unknown[]) : undefined;
    return (
      items?.length === expected.length && [...expected].every((item, index) => close(items[index], item))
    );
  }
  if (
    expected instanceof Map &&
    actual instanceof Map &&
    [...expected.keys()].every((key) => actual.has(key))
  ) {
    return (
      actual.size === expected.size && [...expected].every(([key, item]) => close(actual.get(key), item))
    );
  }
  if (!isRecord(actual) || !isRecord(expected)) return show(actual, true).text === show(expected, true).text;
  // People write an instance as its fields.
  if (![classOf(actual), "Object"].includes(classOf(expected))) return false;
  const keys = Object.keys({ ...actual, ...expected });
  return keys.every((key) => close(Reflect.get(actual, key), Reflect.get(expected, key)));
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}
