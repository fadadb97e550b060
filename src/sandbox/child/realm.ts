import { readFileSync } from "node:fs";
import path from "node:path";
import vm from "node:vm";
import type { Runtime, Step, StepResult } from "../protocol";
import type { Entry, Interruption } from "../realm/entry";

/** An empty V8 context that holds the interpreter. It has no `process`, `require`, `fetch` or `eval`. */
export interface Realm {
  /** Undefined when the time ran out. */
  run(step: Step, timeoutMs: number): StepResult | undefined;
  /** Makes the interpreter usable after a step that did not reply. */
  recover(): Promise<Interruption>;
}

export async function openRealm(runtime: Runtime, ask: (question: string) => string): Promise<Realm> {
  const read = (name: string): Buffer => readFileSync(path.join(__dirname, name));
  const context = vm.createContext(Object.create(null) as object, { codeGeneration: { strings: false } });
  vm.runInContext(read(`${runtime}-realm.js`).toString(), context);
  const entry = context.entry as Entry;
  for (const name of JSON.parse(entry.assets()) as string[]) {
    const bytes = read(name);
    entry.allocate(name, bytes.length).set(bytes);
  }
  await entry.boot(ask);

  const runStep = new vm.Script("entry.run()");
  return {
    run(step, timeout) {
      entry.prepare(JSON.stringify(step));
      try {
        return JSON.parse(runStep.runInContext(context, { timeout }) as string) as StepResult;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
        throw error;
      }
    },
    recover: async () => JSON.parse(await entry.recover()) as Interruption,
  };
}
