import "./globals";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from "quickjs-emscripten-core";
import { MEMORY_LIMIT_MB, type Signal, WASM_PAGES_PER_MB } from "../protocol";
import { TextDecoder } from "../text-codec";
import { assets, type Host, installEntry, type Interpreter } from "./entry";

/** What the build of QuickJS asks for. */
const INITIAL_MB = 16;
/** About as many calls deep as Node goes, and reached before the machine's own stack ends. */
const STACK_BYTES = 2_300_000;

installEntry(["quickjs.wasm", "javascript-harness.js"], startJavaScript);

async function startJavaScript(host: Host): Promise<Interpreter> {
  const wasmModule = await WebAssembly.compile(assets.get("quickjs.wasm"));
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_MB * WASM_PAGES_PER_MB,
    maximum: MEMORY_LIMIT_MB * WASM_PAGES_PER_MB,
  });
  const memory = (): Uint8Array => new Uint8Array(wasmMemory.buffer);
  const instantiate = async (): Promise<QuickJSContext> => {
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule, wasmMemory }));
    return withNatives(module.newContext(), host);
  };

  let context = await instantiate();
  const evaluate = (code: string): unknown =>
    context.dump(context.unwrapResult(context.evalCode(code, "harness")));
  evaluate(new TextDecoder().decode(assets.get("javascript-harness.js")));
  return {
    memory,
    used: memory,
    serve() {
      evaluate("__harness__.serve()");
      do context.runtime.executePendingJobs();
      while (evaluate("__harness__.tick()"));
    },
    // The stack pointer is not exported. A new instance has a fresh one, and from zeroed memory it makes
    // its context at the same addresses, so the snapshots still fit.
    async unwind() {
      memory().fill(0, 0, INITIAL_MB * 2 ** 20);
      context = await instantiate();
    },
  };
}

function withNatives(context: QuickJSContext, host: Host): QuickJSContext {
  context.runtime.setMaxStackSize(STACK_BYTES);
  const signal = context.newFunction("signal", (name, text) =>
    context.newString(host(context.getString(name) as Signal, context.getString(text))),
  );
  const compile = context.newFunction("compile", (code, file) =>
    context.evalCode(context.getString(code), context.getString(file), { type: "global" }),
  );
  context.setProp(context.global, "__signal__", signal);
  context.setProp(context.global, "__compile__", compile);
  return context;
}
