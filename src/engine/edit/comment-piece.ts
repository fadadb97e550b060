import type { Block } from "./blocks";
import { helpersOf, withHelpers } from "./helpers";
import { reindent } from "./indent";
import { loosePieces } from "./loose-piece";
import { ALREADY_THERE, type Piece, type Rejection } from "./piece";
import { codeOf, type Found, isDemo, isSound, peersIn, type Reading, readingOf } from "./reading";
import { rename } from "./rename";
import { classAt, namesOutside, type ParsedSite } from "./site";

/** The user's comment with the function that it asks for under it. */
export function* commentPieces(
  site: ParsedSite,
  block: Block,
  others: Reading[],
): Generator<Piece | Rejection> {
  const first = readingOf(site, block.code);
  const [root] = rootsIn(site, first);
  if (!root) {
    const restates = peersIn(site, first).some((one) => one.kind !== "variable" && !isDemo(one));
    if (restates) yield ALREADY_THERE;
    else yield* loosePieces(site, block);
    return;
  }
  const reading = withAskedName(site, first, root.declaration.name);
  const [main = root, ...rest] = rootsIn(site, reading);
  const sound = isSound(reading, main.declaration);
  if (!sound && !block.isCode) return;

  // Where the comment names no function, it may well ask for several.
  const siblings = site.target.callee ? [] : rest.filter(({ declaration }) => isSound(reading, declaration));
  const helpers = [...siblings, ...helpersOf(site, [main, ...siblings], [reading, ...others])];
  const code = `${site.code}\n${reindent(codeOf(reading, main.declaration, false), site)}`;
  const { name, kind } = main.declaration;
  const owner = classAt(site)?.name;
  yield {
    code: withHelpers(site, code, helpers),
    imports: [reading, ...others].flatMap(({ outline }) => outline.imports),
    callee: kind === "function" ? { name, ...(owner && { owner }) } : undefined,
    isSound: sound,
  };
}

/** The new functions and types that nothing else in the reply needs, the one that the comment names first. */
function rootsIn(site: ParsedSite, reading: Reading): Found[] {
  const taken = namesOutside(site);
  const asked = site.name;
  const offered = peersIn(site, reading).filter(
    (one) => one.kind !== "variable" && (one.name === asked || !isDemo(one)),
  );
  const roots = offered.filter((one) => !offered.some((other) => other.uses.has(one.name)));
  const ordered = [...offered.filter(({ name }) => name === asked), ...(roots.length > 0 ? roots : offered)];
  return [...new Set(ordered)]
    .filter(({ name }) => !taken.has(name))
    .map((declaration) => ({ reading, declaration }));
}

function withAskedName(
  { name: asked, syntax, words }: ParsedSite,
  reading: Reading,
  written: string,
): Reading {
  // A reply that calls the name shows that the comment meant an existing function by it.
  const isUsed = reading.outline.declarations.some(({ uses }) => uses.has(asked ?? ""));
  if (!asked || isUsed || words.includes(written)) return reading;
  const text = rename(syntax, reading.text, new Map([[written, asked]]));
  return { text, outline: syntax.outline(text) };
}
