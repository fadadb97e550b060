import type { Lookup, Snippet } from "../engine/ports/project";
import { type LineRange, overlaps } from "../lines";
import { cluesOf } from "./clues";
import { signatureOf, type View } from "./describe";
import { type Definition, definitionsIn, snippetOf } from "./module";
import { isTestFile, nearestFirst } from "./paths";
import { present } from "./present";
import type { Symbols } from "./symbols";
import { estimateTokens, mention, namesIn } from "./words";

const RESULT_TOKENS = 160;
const MAX_LINES = 4;
const MAX_LINE_LENGTH = 160;
const NOT_A_USE =
  /^(import|from|use|using|export (type )?[{*]|#|\/\/|\/?\*)|^["']?[\w$]+["']?,?$|\brequire\(/;

export async function lookUp(
  symbols: Symbols,
  lines: LineRange,
  { action, symbol }: Lookup,
): Promise<Snippet[]> {
  // A model may write `Cart.total()` or `list[Item]`.
  const names = namesIn(symbol.replace(/\(.*/s, ""));
  const name = names.at(-1);
  if (!name) return [];
  if (action === "usages" || action === "tests") return uses(symbols, lines, name, action);

  const { home } = symbols;
  const clues = cluesOf(home, lines, symbol);
  const view = { tokens: RESULT_TOKENS, relevance: clues.relevance, hidden: { module: home, lines } };
  // `self` and a parameter stand for their types.
  const typeOf = (variable: string): string[] =>
    /^(self|this|cls|Self)$/.test(variable)
      ? definitionsIn(home, (one) => one.kind === "type" && overlaps(one.lines, lines))
          .map((one) => one.name)
          .slice(-1)
      : namesIn(
          clues.functions.flatMap((one) => one.parameters).find((one) => one.name === variable)?.type ?? "",
        ).reverse();
  const qualifier = names.at(-2);
  let found = qualifier ? await symbols.inModule(qualifier, name) : [];
  for (const wanted of [...typeOf(name), name, ...(qualifier ? [...typeOf(qualifier), qualifier] : [])]) {
    if (found.length > 0) break;
    found = await define(symbols, lines, wanted);
    const owners = qualifier ? [qualifier, ...typeOf(qualifier)] : [];
    const owned = found.filter((one) => one.parent && owners.includes(one.parent.name));
    if (owned.length > 0) found = owned;
  }
  const first = found[0];
  const snippet = await present(
    found.filter(
      (one) => one.parent === first?.parent && (one.kind === "type" || one.module === first?.module),
    ),
    symbols,
    view,
    RESULT_TOKENS,
  );
  return snippet ? [snippet] : moduleContents(symbols, name, view);
}

/** Those of `names` that the project declares, at the top level or as a member. */
export async function declared(symbols: Symbols, names: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const name of names) {
    const isHere = symbols.home.outline.declarations.some((one) => one.name === name);
    if (isHere || (await symbols.declaring(name)).length > 0) found.push(name);
  }
  return found;
}

async function define(symbols: Symbols, lines: LineRange, name: string): Promise<Definition[]> {
  for (const attempt of [
    () => symbols.byService(name, lines.start),
    () => symbols.inScope(name),
    () => definitionsIn(symbols.home, (one) => one.name === name),
    () => symbols.declaring(name),
  ]) {
    const found = await attempt();
    if (found.length > 0) return found;
  }
  return [];
}

/** The members of a module that the file imports whole. */
async function moduleContents(symbols: Symbols, name: string, view: View): Promise<Snippet[]> {
  const [module] = await symbols.modulesNamed(name);
  if (!module) return [];
  const members = definitionsIn(module, (one) => !one.parent && !one.name.startsWith("_"))
    .sort((a, b) => view.relevance(b.name) - view.relevance(a.name))
    .map(signatureOf);
  let left = view.tokens;
  const text = members.filter((one) => (left -= estimateTokens(one) + 1) >= 0).join("\n");
  return text ? [snippetOf(symbols.source, module.path, `module ${name}`, text)] : [];
}

async function uses(symbols: Symbols, target: LineRange, name: string, action: string): Promise<Snippet[]> {
  const { home, source } = symbols;
  const texts = new Map([...(await symbols.texts()), [home.path, home.text]]);
  const wanted = [...texts.keys()].filter(
    (file) =>
      texts.get(file)?.includes(name) && (action === "tests") === isTestFile(source.root ?? file, file),
  );
  const [use, declaration] = [
    mention(name),
    mention(name, "\\b(def|class|function|fn|func|struct|interface|type) "),
  ];
  const snippets: Snippet[] = [];
  const seen = new Set<string>();
  for (const file of new Set([
    ...wanted.filter((one) => one === home.path),
    ...nearestFirst(home.path, wanted),
  ])) {
    const fresh = (texts.get(file) ?? "")
      .split("\n")
      .filter((_, line) => file !== home.path || line < target.start || line >= target.end)
      .map((line) => line.trim())
      .filter(
        (line) =>
          line.length <= MAX_LINE_LENGTH &&
          use.test(line) &&
          !declaration.test(line) &&
          !NOT_A_USE.test(line),
      )
      .filter((line) => seen.size < MAX_LINES && !seen.has(line) && seen.add(line));
    if (fresh.length > 0) snippets.push(snippetOf(source, file, `${action} of ${name}`, fresh.join("\n")));
    if (seen.size === MAX_LINES) break;
  }
  return snippets;
}
