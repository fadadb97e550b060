import path from "node:path";
import type { Snippet, Source } from "../engine/ports/project";
import { languageIdOf, languageNamed } from "../languages";
import type { Language } from "../languages/language";
import type { Declaration, Import, Outline } from "../languages/outline-types";
import { loadSyntax } from "../languages/syntax";
import { isInside, relativePath } from "./paths";
import { withoutSecrets } from "./secrets";

/** A parsed file. */
export interface Module {
  path: string;
  text: string;
  lines: string[];
  language: Language;
  outline: Outline;
  /** The outline's, with those under a condition or an include guard, and JavaScript's re-exports. */
  imports: Import[];
}

/** A declaration, and the file that holds it. */
export interface Definition extends Declaration {
  module: Module;
}

const GUARDED_IMPORT = /^[ \t]+(from [\w.]+ import (?:\([^)]*\)|.*)|import [\w.]+(?: as \w+)?$)/gm;
const RE_EXPORT = /^export (?:type )?(?:(\{[^}]*\})|\*) from (["'].+?["'])/gm;

export async function parseModule(file: string, text: string, language: Language): Promise<Module> {
  const syntax = await loadSyntax(language);
  const outline = syntax.outline(text);
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length - 1;
  // Written out as plain imports, for the language's own reader.
  const hidden = [
    ...[...text.matchAll(GUARDED_IMPORT)]
      .filter(({ index }) => !outline.stringLines.has(lineAt(index)))
      .map((match) => match[1]),
    ...[...text.matchAll(RE_EXPORT)].map(
      ([, names, from]) => `import ${names ? `${names} from ` : ""}${from};`,
    ),
    ...(text.match(/^#include ".*"/gm) ?? []),
  ];
  const more = hidden.length > 0 ? syntax.outline(`${hidden.join("\n")}\n`).imports : [];
  const imports = [...outline.imports, ...more.map((one) => ({ ...one, lines: { start: 0, end: 0 } }))];
  return { path: file, text, lines: text.split("\n"), language, outline, imports };
}

export function definitionsIn(module: Module, wanted: (one: Declaration) => boolean): Definition[] {
  return module.outline.declarations.filter(wanted).map((one) => ({ ...one, module }));
}

/** The language of `file`, if code in `language` can use what it declares. */
export function kindredLanguage(file: string, language: Language): Language | undefined {
  const other = languageNamed(languageIdOf(file.replace(/\.pyi$/, ".py")));
  const family = ({ grammar }: Language): string => grammar.replace(/^(typescript|tsx)$/, "javascript");
  return other && family(other) === family(language) ? other : undefined;
}

/** The one way from a file to a prompt. */
export function snippetOf({ root }: Source, file: string, label: string, text: string): Snippet {
  const library = /.*[\\/](?:node_modules|site-packages|dist-packages)[\\/]/.exec(file)?.[0];
  const base = library ?? (root && isInside(root, file) ? root : path.dirname(file));
  return { path: relativePath(base, file), label, text: withoutSecrets(text) };
}
