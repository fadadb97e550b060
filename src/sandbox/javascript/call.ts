import type { CallReply, CallRequest } from "../requests";
import { isRecord, matches } from "./compare";
import { CALL_FILE, describeError, isOutOfMemory } from "./errors";
import { output } from "./globals";
import { compile } from "./host";
import { state } from "./lacks";
import { unrolled } from "./sequences";
import { show } from "./show";

export interface Scope {
  /** The module's top-level names that the calls mention. */
  names: object;
  require(module: string): unknown;
}

export async function call(request: CallRequest, scope: Scope, failed: Promise<never>): Promise<CallReply> {
  const watched: { label: string; value: unknown; before: Map<string, string> }[] = [];
  let isSetUp = false;
  let evaluate: (text: string) => unknown = () => undefined;
  const hooks = {
    __watch__: (label: string, value: unknown) => (
      watched.push({ label, value, before: parts(label, value) }),
      value
    ),
    __begin__(evaluator: typeof evaluate) {
      evaluate = (text) => evaluator(`(${text}\n)`);
      isSetUp = true;
      output.text = "";
    },
  };

  let value: unknown;
  try {
    const body = `${request.setup}\n;__begin__((__text__) => eval(__text__));\nreturn (${request.expression}\n);`;
    const head = "async function (require, exports, __names__, { __watch__, __begin__ })";
    const run = compile(`(${head} { with (__names__) {\n${body} } })`, CALL_FILE) as (
      ...values: unknown[]
    ) => Promise<unknown>;
    value = await Promise.race([run(scope.require, {}, scope.names, hooks).then(unrolled), failed]);
  } catch (error) {
    if (isOutOfMemory(error)) return { status: "exhausted", resource: "memory" };
    const raised = describeError(error);
    if (state.doubt && !raised.deliberate) return { status: "lacks", reason: state.doubt };
    const phase = !isSetUp ? "setup" : watched.length < request.watches ? "arguments" : "call";
    return { status: "raised", phase, error: raised };
  }

  const printed = output.text;
  const changes = watched.flatMap(({ label, value, before }) => {
    const after = parts(label, value);
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((name) => before.get(name) !== after.get(name))
      .map((name) => `${name} = ${after.get(name)}`);
  });
  const held = request.expected && matches(request.expected.text.trim(), { value, printed, evaluate });
  if (state.doubt && held === false) return { status: "lacks", reason: state.doubt };
  return { status: "returned", ...show(value), key: show(value, true).text, printed, changes, matches: held };
}

/** An object field by field, and anything else whole. */
function parts(label: string, value: unknown): Map<string, string> {
  if (!isRecord(value)) return new Map([[label, show(value).text]]);
  return new Map(Object.entries(value).map(([name, field]) => [`${label}.${name}`, show(field).text]));
}
