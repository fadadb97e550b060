import type { Answer, Question } from "../requests";
import { describeError } from "./errors";
import { compile, signal } from "./host";
import { note, standIn, state } from "./lacks";

export interface Module {
  exports: unknown;
}

export const modules = new Map<string, Module>();
/** Every file that a module asked for. */
export const required = new Set<string>();

/** A module that cannot be had is a stand-in, which matters only if the call uses it. */
export function requireFrom(from: string): (module: string) => unknown {
  return (module) => {
    signal("pause");
    try {
      const found = JSON.parse(
        signal("question", JSON.stringify({ module, from } satisfies Question)),
      ) as Answer;
      if (!found) return standIn(`the sandbox has no ${module}`);
      required.add(found.path);
      return (modules.get(found.path) ?? load(module, found)).exports;
    } finally {
      signal("resume");
    }
  };
}

function load(name: string, { path, text }: NonNullable<Answer>): Module {
  const module: Module = { exports: {} };
  modules.set(path, module);
  const { lacked, importing } = state;
  Object.assign(state, { lacked: undefined, importing: true });
  try {
    runModule(text, path, module, requireFrom(path));
    // A library that does without something is made to. The project's own code may now be wrong.
    if (!path.includes("node_modules")) state.doubt ??= state.lacked;
  } catch (error) {
    const reason = state.lacked ?? `${name} does not load in the sandbox (${describeError(error).message})`;
    module.exports = standIn(reason, {}, true);
  }
  Object.assign(state, { lacked, importing });
  note(lacked);
  return module;
}

export function runModule(
  text: string,
  file: string,
  module: Module,
  require: (module: string) => unknown,
  modifier = "",
): unknown {
  // On a line of its own, so that columns stay as they are.
  const run = compile(
    `(${modifier} function (exports, require, module, __exported__) {\n${text}\n})`,
    file,
  ) as () => unknown;
  // For a function that is only ever assigned to `exports`.
  const exported = (name: string): unknown => {
    const all = module.exports as Record<string, unknown>;
    return all[name] ?? (all.name === name ? all : undefined);
  };
  return Reflect.apply(run, module.exports, [module.exports, require, module, exported]);
}
