import type { Snippet } from "../engine/ports/project";
import type { Import } from "../languages/outline-types";
import { contains, type LineRange, overlaps } from "../lines";
import { type Clues, cluesOf } from "./clues";
import { signatureOf } from "./describe";
import { isCommonplace, type Lead, leadsOf } from "./leads";
import { type Definition, definitionsIn, snippetOf } from "./module";
import { present } from "./present";
import { isImpl, receiverOf, type Symbols } from "./symbols";
import { estimateTokens, looksLikeCode, namesIn } from "./words";

/** On a CPU, sixty tokens of prompt cost a second. */
export const CONTEXT_TOKENS = 250;
/** What is only related may not fill the budget. */
const RELATED_TOKENS = 200;
/** For the line that names a snippet's file. */
const HEADING_TOKENS = 5;
const WHOLE_UP_TO = { named: 90, waiting: 45, related: 25 };
const MAX_PROJECT_SEARCHES = 4;

interface Find extends Lead {
  definitions: Definition[];
  statement?: Import;
}

export async function gather(symbols: Symbols, lines: LineRange, instruction: string): Promise<Snippet[]> {
  const { home, source } = symbols;
  const clues = cluesOf(home, lines, instruction);
  const owner = await ownerOf(symbols, lines, clues);
  const bases = namesIn(owner[0]?.signature.replace(/^[^]*?\b(class|struct|impl)\b/, "") ?? "");
  const leads = [...leadsOf(home, clues), ...bases.map((name): Lead => ({ name, reason: "related" }))];
  const finds = await follow(
    leads.filter(({ name }) => name !== owner[0]?.name),
    symbols,
    lines,
    clues,
  );

  const imports = new Map<Import, Set<string>>();
  const shown = new Map<string, Snippet>();
  const importText = (): string =>
    [...imports]
      .map(([statement, names]) => {
        const bindings = statement.bindings.filter(({ local }) => names.has(local));
        return home.language.narrowImport?.(statement, bindings) ?? statement.text;
      })
      .join("\n");
  const costOf = (text: string): number => (text ? estimateTokens(text) + HEADING_TOKENS : 0);
  const spent = (): number =>
    [...shown.values()].reduce((sum, { text }) => sum + costOf(text), costOf(importText()));
  const show = async (definitions: Definition[], tokens: number, wholeUpTo: number): Promise<void> => {
    const view = {
      tokens: tokens - HEADING_TOKENS,
      relevance: clues.relevance,
      hidden: { module: home, lines },
    };
    const snippet = await present(definitions, symbols, view, Math.min(wholeUpTo, view.tokens));
    if (snippet && costOf(snippet.text) <= tokens + 5) shown.set(`${snippet.path} ${snippet.label}`, snippet);
  };

  const strong = finds.filter(({ reason }) => reason !== "related");
  const described = strong.filter(({ definitions }) => definitions.length > 0).length;
  await show(owner, CONTEXT_TOKENS - Math.min(120, 45 * described + 10 * strong.length + 20), 0);
  const outer = clues.functions.findLast(
    (one) => one.lines.start < lines.start && one !== clues.functions.at(-1),
  );
  if (outer && clues.functions.some((one) => one.lines.start >= lines.start)) {
    shown.set("outer", snippetOf(source, home.path, `function ${outer.name}`, signatureOf(outer)));
  }
  for (const [index, { name, reason, statement, definitions }] of finds.entries()) {
    const limit = (reason === "related" ? RELATED_TOKENS : CONTEXT_TOKENS) - 5;
    if (statement && spent() + costOf(imports.has(statement) ? name : statement.module + name) + 4 < limit) {
      imports.set(statement, (imports.get(statement) ?? new Set<string>()).add(name));
    }
    const left = limit - spent();
    const rivals = strong.slice(index + 1).filter((find) => find.definitions.length > 0).length;
    const share = reason === "related" ? 60 : Math.max(45, left - 35 * rivals);
    await show(definitions, Math.min(left, share, 140), WHOLE_UP_TO[reason]);
  }
  const text = importText();
  // The enclosing type comes last, next to the target.
  return [...(text ? [snippetOf(source, home.path, "imports", text)] : []), ...[...shown.values()].reverse()];
}

/** The type whose member the target is. */
async function ownerOf(symbols: Symbols, lines: LineRange, { functions }: Clues): Promise<Definition[]> {
  const around = definitionsIn(
    symbols.home,
    (one) => one.kind === "type" && contains(one.lines, lines) && one.lines.start < lines.start,
  ).at(-1);
  if (around && !isImpl(around)) return [around];
  const name = around?.name ?? (functions[0] && receiverOf(functions[0]));
  return name ? symbols.inScope(name) : [];
}

async function follow(leads: Lead[], symbols: Symbols, lines: LineRange, clues: Clues): Promise<Find[]> {
  const { home } = symbols;
  const importOf = (name: string): Import | undefined =>
    home.imports.find(
      (one) => one.bindings.some(({ local }) => local === name) && !overlaps(one.lines, lines),
    );
  let searches = 0;
  const define = async (name: string): Promise<Definition[]> => {
    const isHere = home.outline.declarations.some((one) => one.name === name && !one.parent);
    const isUsed = clues.inCode.has(name) || importOf(name) !== undefined;
    const [served, parsed] = await Promise.all([
      isUsed && !isHere ? symbols.byService(name, lines.start) : [],
      symbols.inScope(name),
    ]);
    const found = served.length > 0 && served[0]?.module !== home ? served : parsed;
    if (found.length > 0 || isUsed || !clues.inProse.has(name) || !looksLikeCode(name)) return found;
    // The comment may name something that the file has yet to import.
    const isMember = home.outline.declarations.some((one) => one.name === name || one.uses.has(name));
    const elsewhere = !isMember && searches++ < MAX_PROJECT_SEARCHES ? await symbols.declaring(name) : [];
    return elsewhere.filter((one) => !one.parent).slice(0, 1);
  };
  const finds = leads.map(async (lead): Promise<Find[]> => {
    const statement = importOf(lead.name);
    if (statement && isCommonplace(statement)) return [];
    const definitions = await define(lead.name);
    const members = statement && definitions.length === 0 ? await moduleMembers(lead, symbols, clues) : [];
    return [{ ...lead, definitions, statement }, ...members.map((one) => ({ ...lead, definitions: [one] }))];
  });
  // Only a language service knows the type of `x` in `x.method()`.
  const methods = [...new Set(clues.qualified.filter(([left]) => !importOf(left)).map(([, right]) => right))]
    .slice(0, 8)
    .map(async (name): Promise<Find[]> => {
      const definitions = (await symbols.byService(name, lines.start)).filter((one) => one.module !== home);
      return [{ name, reason: "related", definitions }];
    });
  return (await Promise.all([...finds, ...methods]))
    .flat()
    .filter((one) => one.statement || one.definitions.length > 0);
}

/** For an import of a whole module, its declarations that the target names or seems to want. */
async function moduleMembers({ name, reason }: Lead, symbols: Symbols, clues: Clues): Promise<Definition[]> {
  const named = clues.qualified
    .filter(([left]) => left === name)
    .map(([, right]) => symbols.inModule(name, right));
  if (named.length > 0) return (await Promise.all(named)).flatMap((found) => found.slice(0, 1));
  const members = (await symbols.modulesNamed(name))
    .flatMap((module) =>
      definitionsIn(module, (one) => !one.parent && !receiverOf(one) && !one.name.startsWith("_")),
    )
    .sort((a, b) => clues.relevance(b.name) - clues.relevance(a.name));
  const isSmall = reason === "waiting" && members.length <= 3;
  return members.filter((one) => isSmall || clues.relevance(one.name) >= 1).slice(0, 3);
}
