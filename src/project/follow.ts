import type { Import } from "../languages/outline-types";
import { type LineRange, overlaps } from "../lines";
import type { Clues } from "./clues";
import { isCommonplace, type Lead } from "./leads";
import { type Definition, definitionsIn } from "./module";
import { receiverOf, type Symbols } from "./symbols";
import { looksLikeCode } from "./words";

const MAX_PROJECT_SEARCHES = 4;

export interface Find extends Lead {
  definitions: Definition[];
  statement?: Import;
}

/** The leads that come to something, each with its declarations and its import. */
export async function follow(
  leads: Lead[],
  symbols: Symbols,
  lines: LineRange,
  clues: Clues,
): Promise<Find[]> {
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
