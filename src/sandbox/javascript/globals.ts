import "core-js/actual/array/from-async";
import "core-js/actual/atob";
import "core-js/actual/btoa";
import "core-js/actual/dom-exception";
import "core-js/actual/iterator";
import "core-js/actual/set";
import "core-js/actual/structured-clone";
import "core-js/actual/url";
import "core-js/actual/url-search-params";
import { OUTPUT_LIMIT } from "../requests";
import { TextDecoder, TextEncoder } from "../text-codec";
import { signal } from "./host";
import { lack } from "./lacks";
import { show } from "./show";
import { timerFunctions } from "./timers";

export const output = { text: "" };

/** The everyday globals of Node and browsers. */
export function installGlobals(): void {
  const quiet = (): void => undefined;
  const unprinted = "error warn trace assert table dir group groupEnd time timeEnd count".split(" ");
  Object.assign(globalThis, timerFunctions, {
    global: globalThis,
    console: { ...Object.fromEntries(unprinted.map((name) => [name, quiet])), log, info: log, debug: log },
    performance: { now: () => Date.now() },
    queueMicrotask: (run: () => void) => void Promise.resolve().then(run),
    TextEncoder,
    TextDecoder: StrictlyUtf8,
  });
  Object.defineProperty(Error, "captureStackTrace", { value: quiet, writable: true, configurable: true });
  Math.random = () => Number(signal("chance"));
}

function log(...values: unknown[]): void {
  if (typeof values[0] === "string" && values.length > 1 && /%[sdifjoOc]/.test(values[0])) {
    lack("the sandbox's console has no format strings");
  }
  if (output.text.length > OUTPUT_LIMIT) throw new Error("too much output");
  output.text += `${values.map((value) => (typeof value === "string" ? value : show(value).text)).join(" ")}\n`;
}

class StrictlyUtf8 extends TextDecoder {
  constructor(label = "utf-8", options?: object) {
    super();
    if (!/^utf-?8$/i.test(label) || options) lack("the sandbox decodes plain UTF-8 only");
  }

  override decode(input?: ArrayBuffer | ArrayBufferView, options?: object): string {
    return options ? lack("the sandbox decodes no streams") : super.decode(input);
  }
}
