// Runs one example under the project's own Node. It compares values as the sandbox does.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { runInThisContext } from "node:vm";
import { matches } from "../../../sandbox/javascript/compare";
import { unrolled } from "../../../sandbox/javascript/sequences";
import { show } from "../../../sandbox/javascript/show";
import type { Raised } from "../../../sandbox/requests";
import type { HarnessJob, HarnessReply } from "./job";

const job = JSON.parse(readFileSync(0, "utf8")) as HarnessJob;
const loaded = new Map<string, { exports: Record<string, unknown> }>();

async function run(): Promise<HarnessReply> {
  let phase: "load" | "setup" | "call" = "load";
  let printed = "";
  let evaluate: (text: string) => unknown = () => undefined;
  const begin = (evaluator: typeof evaluate): void => {
    [phase, evaluate] = ["call", (text) => evaluator(`(${text}\n)`)];
    console.log = (...values: unknown[]) => (printed += `${format(...values)}\n`);
  };
  try {
    const names = await load(job.path, "async");
    phase = "setup";
    const body = `${job.setup}\n;__begin__((__text__) => eval(__text__));\nreturn (${job.expression}\n);`;
    const call = compile(
      `async function (require, exports, __names__, __begin__) { with (__names__) {${body}} }`,
      "<call>",
    );
    const value = await unrolled(await call(requireFrom(job.path), {}, names, begin));
    const held = job.expected && matches(job.expected.text.trim(), { value, printed, evaluate });
    return { status: "returned", ...show(value), key: "", printed, changes: [], matches: held };
  } catch (error) {
    return { status: "raised", phase, error: describe(error) };
  }
}

function load(file: string, modifier = ""): unknown {
  const module = { exports: {} as Record<string, unknown> };
  loaded.set(file, module);
  const meta = { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file) };
  const parameters = "exports, require, module, __filename, __dirname, __meta__, __exported__";
  const body = compile(`${modifier} function (${parameters}) {\n${job.modules?.[file]?.text}\n}`, file);
  return body(
    module.exports,
    requireFrom(file),
    module,
    file,
    meta.dirname,
    meta,
    (name: string) => module.exports[name],
  );
}

function requireFrom(file: string): (name: string) => unknown {
  return (name) => {
    const own = job.modules?.[file]?.imports[name];
    if (!own) return createRequire(file)(name);
    if (!loaded.has(own)) load(own);
    return loaded.get(own)?.exports;
  };
}

function compile(code: string, filename: string): (...values: unknown[]) => unknown {
  return runInThisContext(`(${code})`, { filename, lineOffset: -1 }) as () => unknown;
}

function describe(error: unknown): Raised {
  const common = { deliberate: true, places: [], entered: true };
  if (!(error instanceof Error)) return { ...common, types: ["Thrown"], message: String(error) };
  const types = [error.name];
  for (let type: unknown = error; (type = Object.getPrototypeOf(type));)
    types.push((type as object).constructor.name);
  return { ...common, types, message: error.message, entered: !!error.stack?.includes(job.path) };
}

void run().then((reply) => {
  writeFileSync(process.argv[2] ?? "", JSON.stringify(reply));
  // The draft may have left a timer or a server running.
  process.exit();
});
