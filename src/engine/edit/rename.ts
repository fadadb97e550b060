import type { Declaration } from "../../languages/outline-types";
import type { Syntax } from "../../languages/syntax";
import { namesIn } from "../../languages/tokens";

/**
 * Renames variables all at once, within `scope`. With no scope it renames a function, and so its method
 * name and its calls on `self` or `this` too. A variable that already has one of the new names makes way.
 */
export function rename(
  syntax: Syntax,
  code: string,
  wanted: Map<string, string>,
  scope?: Declaration,
): string {
  const renames = new Map([...wanted].filter(([from, to]) => from !== to));
  if (renames.size === 0) return code;
  for (const taken of [...renames.values()]) if (!renames.has(taken)) renames.set(taken, `${taken}_`);

  return namesIn(syntax, code).reduceRight((text, { name, from, role, keywordOf }) => {
    const to = renames.get(name);
    if (to === undefined || (scope && (from < scope.span.from || from >= scope.span.to))) return text;
    const isOwnMethod =
      !scope && /(\b(self|this|cls)\.|(?<!\.))$/.test(code.slice(Math.max(0, from - 6), from));
    const isOwnKeyword = scope && keywordOf === scope.name;
    if (role === "label" && !isOwnMethod && !isOwnKeyword) return text;
    return (
      text.slice(0, from) + (role === "shorthand" ? `${name}: ${to}` : to) + text.slice(from + name.length)
    );
  }, code);
}
