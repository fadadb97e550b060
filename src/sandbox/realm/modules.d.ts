declare module "pyodide/pyodide.asm.mjs" {
  import type { PyodideConfig } from "pyodide";
  const createPyodideModule: NonNullable<PyodideConfig["createPyodideModule"]>;
  export default createPyodideModule;
}

/** Node's types leave WebAssembly to the DOM's. */
declare namespace WebAssembly {
  function compile(bytes?: Uint8Array): Promise<object>;
  class Memory {
    constructor(pages: { initial: number; maximum: number });
    readonly buffer: ArrayBuffer;
  }
}

declare module "core-js/*";
