import { installGlobals, output } from "./globals";
import {
  type CallReply,
  type CallRequest,
  type LoadReply,
  type LoadRequest,
  OUTPUT_LIMIT,
} from "../requests";
import { call, type Scope } from "./call";
import { describeError, TARGET_FILE, trackErrors } from "./errors";
import { signal } from "./host";
import { installLacks, note, standIns, state } from "./lacks";
import { type Module, modules, required, requireFrom, runModule } from "./modules";
import { fireNextTimer, timers } from "./timers";

// Taken before a draft can replace them.
const { parse, stringify } = JSON;

let scope: Scope;
let isReplied = false;
/** Ends the step with an error that a timer threw. */
let fail: (error: unknown) => void;

function serve(): void {
  const request = parse(signal("request")) as LoadRequest | CallRequest;
  isReplied = false;
  timers.clear();
  const failed = new Promise<never>((_, reject) => (fail = reject));
  const served = request.action === "load" ? load(request, failed) : call(request, scope, failed);
  served.then(reply, (error: unknown) =>
    reply({ status: "lacks", reason: `the result could not be read (${describeError(error).message})` }),
  );
}

/** Called whenever no promise can make progress. False once the step is over. */
function tick(): boolean {
  try {
    if (!isReplied && !fireNextTimer()) reply({ status: "exhausted", resource: "promise" });
  } catch (error) {
    fail(error);
  }
  return !isReplied;
}

function reply(result: LoadReply | CallReply): void {
  isReplied = true;
  if (output.text.length > OUTPUT_LIMIT) result = { status: "exhausted", resource: "output" };
  if (state.lacked && result.status !== "needs-whole") result = { status: "lacks", reason: state.lacked };
  signal("reply", stringify(result));
}

async function load({ path, chunks, whole, needs }: LoadRequest, failed: Promise<never>): Promise<LoadReply> {
  const module: Module = { exports: {} };
  const require = requireFrom(path);
  let result: LoadReply = { status: "loaded" };
  modules.set(path, module);
  state.importing = true;
  try {
    const text = chunks.map((chunk) => chunk.text).join("\n");
    const names = await Promise.race([runModule(text, TARGET_FILE, module, require, "async"), failed]);
    scope = { names: Object(names) as object, require };
    const reason = needs.map((name) => standIns.get(Reflect.get(scope.names, name) as object)).find(Boolean);
    if (reason) note(reason);
  } catch (error) {
    result = { status: "raised", error: describeError(error) };
  }
  state.importing = false;
  output.text = "";
  return !whole && required.has(path) ? { status: "needs-whole" } : result;
}

installGlobals();
installLacks();
trackErrors();
Object.defineProperty(globalThis, "__harness__", { value: Object.freeze({ serve, tick }) });
