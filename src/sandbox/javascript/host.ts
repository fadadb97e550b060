import type { Signal } from "../protocol";

interface Natives {
  __signal__(signal: Signal, text: string): string;
  __compile__(code: string, file: string): unknown;
}

const natives = globalThis as unknown as Natives;
const { __signal__ } = natives;

/** Evaluates a script under a file name, which its errors' stacks then carry. */
export const compile = natives.__compile__;

export function signal(name: Signal, text = ""): string {
  return __signal__(name, text);
}

for (const name of ["__signal__", "__compile__"]) Reflect.deleteProperty(globalThis, name);
