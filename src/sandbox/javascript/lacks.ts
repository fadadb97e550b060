import { signal } from "./host";

export const state = {
  /** The first thing that the code needed and the sandbox lacks. It stays, even if the error is caught. */
  lacked: undefined as string | undefined,
  /** A stand-in may have been taken for a real value, so a failure proves nothing. */
  doubt: undefined as string | undefined,
  /** Modules are being loaded, and pick names out of each other. */
  importing: false,
};

/** Why each stand-in is one. */
export const standIns = new WeakMap<object, string>();

export function note(reason: string | undefined): void {
  state.lacked = reason && (state.lacked ?? reason);
  signal("excuse", state.lacked);
}

export function lack(reason: string): never {
  note(reason);
  throw new Error(reason);
}

/** Stands in for a module or a global. It can be held and passed around, but not used. */
export function standIn(reason: string, members: object = {}, doubtful = false): unknown {
  const refuse = (): never => lack(reason);
  const tolerate = <T>(value: T): T => {
    if (!state.importing) refuse();
    if (doubtful) state.doubt ??= reason;
    return value;
  };
  // A bound function can be called and constructed, and has no property that a proxy must report.
  const proxy = new Proxy(function () {}.bind(undefined), {
    get(_, name) {
      if (name === "__esModule") return true;
      if (Object.hasOwn(members, name)) return Reflect.get(members, name) as unknown;
      return typeof name === "symbol" ? refuse() : tolerate(standIn(reason, {}, doubtful));
    },
    ownKeys: () => tolerate([]),
    has: refuse,
    apply: refuse,
    construct: refuse,
  });
  standIns.set(proxy, reason);
  return proxy;
}

/** Globals of Node, browsers and test runners that QuickJS has not. */
const ABSENT =
  `AbortController AbortSignal Blob BroadcastChannel Buffer Bun CustomEvent DOMParser Deno Element Event
  EventTarget File FileReader FormData HTMLElement Headers Image MessageChannel Node React ReadableStream Request Response
  SharedArrayBuffer Temporal TransformStream WebAssembly WebSocket Worker WritableStream XMLHttpRequest __dirname __filename
  __meta__ alert crypto document expect fetch history indexedDB localStorage location navigator prompt requestAnimationFrame
  self sessionStorage window Intl Atomics`.split(/\s+/);

export function installLacks(): void {
  for (const name of ABSENT) {
    const reason = `the sandbox has no ${name === "__meta__" ? "import.meta" : name}`;
    Object.defineProperty(globalThis, name, {
      configurable: true,
      // Undefined, not an error, so that a library which looks for it still loads.
      get: () => note(reason),
      set: (value: unknown) => Object.defineProperty(globalThis, name, { value, writable: true }),
    });
  }

  const noLocales = (): never => lack("the sandbox has no locales");
  for (const { prototype } of [String, Number, BigInt, Date, Array]) {
    for (const name of Object.getOwnPropertyNames(prototype).filter((one) => /locale/i.test(one))) {
      Object.defineProperty(prototype, name, { value: noLocales });
    }
  }

  // Only the ISO format is the same in every engine.
  const checked = (text: unknown, time: number): void => {
    const isOdd = typeof text === "string" && /\d/.test(text) && !/^\d{4}-\d\d-\d\d(T|$)/.test(text);
    if (isOdd && Number.isNaN(time)) note("the sandbox reads fewer date formats than Node does");
  };
  const { parse } = Date;
  Date.parse = (text) => (checked(text, parse(text)), parse(text));
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct(target, values, newTarget) {
      const date = Reflect.construct(target, values, newTarget) as Date;
      checked(values[0], date.getTime());
      return date;
    },
  });

  const env = new Proxy(
    {},
    {
      // Libraries read NODE_ENV everywhere, and it is usually unset.
      get: (_, name) => (name === "NODE_ENV" ? undefined : note("the sandbox has no environment variables")),
      has: () => lack("the sandbox has no environment variables"),
      ownKeys: () => lack("the sandbox has no environment variables"),
    },
  );
  const nextTick = (run: (...values: unknown[]) => void, ...values: unknown[]): void =>
    void Promise.resolve().then(() => run(...values));
  Object.assign(globalThis, { process: standIn("the sandbox has no process", { env, nextTick }) });
}
