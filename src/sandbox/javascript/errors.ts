import type { Raised } from "../requests";
import { show } from "./show";

export const TARGET_FILE = "<target>";
export const CALL_FILE = "<call>";

/** The engine throws these too. It does not go through the global constructor, as code does. */
const SHARED_TYPES = ["TypeError", "RangeError", "ReferenceError", "SyntaxError", "URIError"] as const;
const constructed = new WeakSet<object>();

export function trackErrors(): void {
  for (const name of SHARED_TYPES) {
    const mark = (error: Error): Error => (constructed.add(error), error);
    const tracked = new Proxy(globalThis[name], {
      construct: (type, values, newTarget) => mark(Reflect.construct(type, values, newTarget) as Error),
      apply: (type, _, values) => mark(Reflect.construct(type, values) as Error),
    });
    Object.defineProperty(tracked.prototype, "constructor", { value: tracked });
    Object.assign(globalThis, { [name]: tracked });
  }
}

export function describeError(error: unknown): Raised {
  if (!(error instanceof Error)) {
    const message = typeof error === "string" ? error : show(error).text;
    return { types: ["Thrown"], message, deliberate: true, places: [], entered: true };
  }
  const frames = [...String(error.stack).matchAll(/[( ]([^()\n]+):(\d+):(\d+)\)?$/gm)];
  const where = {
    // Less the line that wraps a module.
    places: frames
      .filter(([, file]) => file === TARGET_FILE)
      .map(([, , line, column]) => ({ line: Number(line) - 2, column: Number(column) - 1 })),
    entered: frames.some(([, file]) => !file?.endsWith(CALL_FILE) && !file?.endsWith("harness")),
  };
  if (error.message === "stack overflow") {
    const message = "Maximum call stack size exceeded";
    return { types: ["RangeError", "Error"], message, deliberate: false, ...where };
  }
  const types = [error.name === "Error" ? error.constructor.name : error.name];
  for (let type: unknown = error; (type = Object.getPrototypeOf(type)) !== Object.prototype;) {
    types.push((type as object).constructor.name);
  }
  const isEngines =
    !constructed.has(error) && [...SHARED_TYPES, "InternalError"].some((name) => types.includes(name));
  return { types, message: String(error.message), deliberate: !isEngines, ...where };
}

/** With no memory left for an error object, QuickJS throws null. */
export function isOutOfMemory(error: unknown): boolean {
  return (
    error === null || (error instanceof Error && /^(out of memory|string too long)$/.test(error.message))
  );
}
