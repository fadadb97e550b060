import path from "node:path";
import type { Callee } from "../../engine/ports/checks";
import type { Source } from "../../engine/ports/project";
import { languageNamed } from "../../languages";
import type { Parameter } from "../../languages/outline-types";
import { loadSyntax } from "../../languages/syntax";
import { declarationOf, parametersOf } from "../../languages/callee";
import { type Code, codeOf } from "./code";
import { scan } from "./scan";

/** What the file says about the function whose examples are read. */
export interface Scope {
  python: boolean;
  callee: Callee;
  /** Without `self`. Undefined when the function has yet to be declared. */
  parameters?: Parameter[];
  returnsText: boolean;
  isStatic: boolean;
  /** The file's top-level names. */
  globals: Set<string>;
  imports: Set<string>;
  /** The file has a variable in which one call could leave something for the next. */
  keepsState: boolean;
  moduleName: string;
  /** Undefined for a syntax error. */
  parse(code: string): Code | undefined;
}

const STARTS_EMPTY =
  /=\s*(\[\]|\{\}|0\b|(new\s+)?[\w.]*(set|dict|map|list|counter|count|deque)(<.*>)?\((\w*)\))/i;

/** Undefined for a language whose examples cannot be run. */
export async function scopeOf(source: Source, callee: Callee): Promise<Scope | undefined> {
  const language = languageNamed(source.language);
  if (!language?.runs) return undefined;
  const syntax = await loadSyntax(language);
  const outline = syntax.outline(source.text);
  const declaration = declarationOf(outline, callee);
  const topLevel = outline.declarations.filter(({ parent }) => !parent);
  const signature = declaration?.signature ?? "";
  const imports = new Set(outline.imports.flatMap(({ bindings }) => bindings.map(({ local }) => local)));
  return {
    imports,
    python: language.id === "python",
    callee,
    parameters: declaration && parametersOf(declaration),
    returnsText: /\)\s*(->\s*str\s*:?|:\s*string\s*(=>)?)\s*$/.test(signature),
    isStatic: /\b(static|staticmethod|classmethod)\b/.test(signature),
    globals: new Set([callee.name, ...topLevel.map(({ name }) => name), ...imports]),
    keepsState: topLevel.some(
      ({ kind, span }) => kind === "variable" && STARTS_EMPTY.test(source.text.slice(span.from, span.to)),
    ),
    moduleName: path.parse(source.path).name,
    parse: (code) => syntax.read(code, codeOf),
  };
}

/** Whether the code uses the target. Constructors and operators are used through their class. */
export function mentionsTarget(code: string, { callee, imports, python }: Scope): boolean {
  const isImplicit = callee.owner !== undefined && /^(__\w+__|constructor)$/.test(callee.name);
  const name = isImplicit ? callee.owner : callee.name;
  return [...scan(code, python)].some((token, index, tokens) => {
    if (token.text !== name) return false;
    const receiver = /^\??\.$/.test(tokens[index - 1]?.text ?? "") ? tokens[index - 2] : undefined;
    if (!callee.owner || isImplicit) return !receiver;
    // A namesake such as `"a b".split()` or `Math.max(1, 2)` would pass whatever the draft does.
    if (receiver?.kind !== "name") return receiver?.text === ")";
    return (
      receiver.text === callee.owner ||
      !(imports.has(receiver.text) || /^(Math|Object|Array|JSON|str)$/.test(receiver.text))
    );
  });
}
