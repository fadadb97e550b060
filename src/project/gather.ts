import type { Snippet } from "../engine/ports/project";
import type { Import } from "../languages/outline-types";
import { contains, type LineRange } from "../lines";
import { type Clues, cluesOf } from "./clues";
import { signatureOf } from "./describe";
import { type Find, follow } from "./follow";
import { type Lead, leadsOf } from "./leads";
import { type Definition, definitionsIn, snippetOf } from "./module";
import { present } from "./present";
import { isImpl, receiverOf, type Symbols } from "./symbols";
import { estimateTokens, namesIn } from "./words";

/** On a CPU, sixty tokens of prompt cost a second. Real tokenizers make about 250 of these. */
export const CONTEXT_TOKENS = 235;
/** What is only related may not fill the budget. */
const RELATED_TOKENS = 205;
const SEPARATOR_TOKENS = 2;
const WHOLE_UP_TO = { named: 90, waiting: 45, related: 25 };

export async function gather(symbols: Symbols, lines: LineRange, instruction: string): Promise<Snippet[]> {
  const { home, source } = symbols;
  const clues = cluesOf(home, lines, instruction);
  const owner = await ownerOf(symbols, lines, clues);
  const bases = namesIn(owner[0]?.signature.replace(/^[^]*?\b(class|struct|impl)\b/, "") ?? "");
  const leads = [...leadsOf(home, clues), ...bases.map((name): Lead => ({ name, reason: "related" }))];
  const found = await follow(
    leads.filter(({ name }) => name !== owner[0]?.name),
    symbols,
    lines,
    clues,
  );
  // Functions and values are short, and a type can be cut to whatever they leave.
  const weight = ({ reason, definitions }: Find): number =>
    reason === "related" ? 2 : definitions[0]?.kind === "type" ? 1 : 0;
  const finds = found.toSorted((a, b) => weight(a) - weight(b));

  const imports = new Map<Import, Set<string>>();
  const shown = new Map<string, Snippet>();
  const importText = (): string =>
    [...imports]
      .map(([statement, names]) => {
        const bindings = statement.bindings.filter(({ local }) => names.has(local));
        return home.language.narrowImport?.(statement, bindings) ?? statement.text;
      })
      .join("\n");
  const costOf = (text: string): number => (text ? estimateTokens(text) + SEPARATOR_TOKENS : 0);
  const spent = (): number =>
    [...shown.values()].reduce((sum, { text }) => sum + costOf(text), costOf(importText()));
  const show = async (definitions: Definition[], tokens: number, wholeUpTo: number): Promise<void> => {
    const view = {
      tokens: tokens - SEPARATOR_TOKENS,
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
    // Where the target already uses a name, its declaration says all that its import would.
    const needsImport = statement && !(clues.inCode.has(name) && definitions.length > 0);
    if (
      needsImport &&
      spent() + costOf(imports.has(statement) ? name : statement.module + name) + 4 < limit
    ) {
      imports.set(statement, (imports.get(statement) ?? new Set<string>()).add(name));
    }
    const left = limit - spent();
    const rivals = strong
      .slice(index + 1)
      .reduce((sum, find) => sum + (find.definitions.length > 0 ? 45 : 8), 0);
    const share = reason === "related" ? 60 : Math.max(45, left - rivals);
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
