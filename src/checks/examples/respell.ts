import type { Scope } from "./scope";
import { type Token, scan } from "./scan";
import type { Session } from "./session";

const IN_PYTHON = new Map(
  Object.entries({
    true: "True",
    false: "False",
    null: "None",
    NaN: "float('nan')",
    Infinity: "float('inf')",
  }),
);
const IN_SCRIPT = new Map(Object.entries({ True: "true", False: "false", None: "null" }));

/** Code as people write it in a comment, spelt so that the target's language and file accept it. */
export function respell(code: string, session: Session): string {
  const { scope } = session;
  const tokens = [...scan(code, scope.python)];
  const spellings = new Map<Token | undefined, string>();
  tokens.forEach((token, index) => {
    if (token.text === "(" && !scope.python) {
      const close = tupleEnd(tokens, index);
      if (close) spellings.set(token, "[").set(close, "]");
    }
    if (token.kind !== "name" || /^\??\.$/.test(tokens[index - 1]?.text ?? "")) return;
    const [next, member] = [tokens[index + 1], tokens[index + 2]?.text];
    if (next?.text === "." && isOwnModule(token.text, member ?? "", session))
      spellings.set(token, "").set(next, "");
    else if (!spellings.has(token)) spellings.set(token, nameFor(token.text, next?.text === "(", scope));
  });
  return tokens
    .map(
      (token, index) =>
        code.slice(tokens[index - 1]?.to ?? 0, token.from) + (spellings.get(token) ?? token.text),
    )
    .join("");
}

function nameFor(name: string, isCalled: boolean, { callee, globals, isStatic, python }: Scope): string {
  if (!isCalled) return (python ? IN_PYTHON : IN_SCRIPT).get(name) ?? name;
  const fold = (text: string): string => text.replace(/(?<=[^_])_/g, "").toLowerCase();
  // `Set(…)` beside a target named `set` is another thing, but `isEven` for `is_even` is a slip.
  const isSlip =
    !globals.has(name) && name.slice(1) !== callee.name.slice(1) && fold(name) === fold(callee.name);
  if (name !== callee.name && !isSlip) return name;
  return callee.owner && isStatic ? `${callee.owner}.${callee.name}` : callee.name;
}

/** The example runs inside the module that its readers would import. */
function isOwnModule(name: string, member: string, { scope, bindings }: Session): boolean {
  const { callee, globals, moduleName } = scope;
  const isTopLevel = member === callee.name ? !callee.owner : globals.has(member);
  return (name === moduleName || name === "_") && isTopLevel && !globals.has(name) && !bindings.has(name);
}

/** JavaScript would read `(1, 2)` as 2. */
function tupleEnd(tokens: Token[], open: number): Token | undefined {
  const before = tokens[open - 1];
  if (before && !/^[[(,:=\n]$/.test(before.text)) return undefined;
  const depth = tokens[open]?.depth ?? 0;
  const close = tokens.findIndex((token, index) => index > open && token.depth === depth);
  const inside = tokens.slice(open + 1, close);
  const isList =
    inside.length === 0 || inside.some((token) => token.text === "," && token.depth === depth + 1);
  return isList && tokens[close + 1]?.text !== "=>" ? tokens[close] : undefined;
}
