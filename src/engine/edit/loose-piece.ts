import { diffArrays } from "diff";
import type { Import } from "../../languages/outline-types";
import { contains, type LineRange, overlaps } from "../../lines";
import { type Block, isProse } from "./blocks";
import { reindent, trimBlankLines } from "./indent";
import { ALREADY_THERE, type Piece, type Rejection } from "./piece";
import { isDemo, peersIn, readingOf } from "./reading";
import { functionAt, isParsed, namesOutside, type ParsedSite, type Site, textWithCode } from "./site";

const NEIGHBOUR_LINES = 60;
const DEMO_LINE = /^(print\(|console\.log\(|if __name__ ==)/;

/** A block as statements under a comment, or as the replacement for selected lines. */
export function* loosePieces(site: Site, block: Block): Generator<Piece | Rejection> {
  if (!block.isCode && block.code.split("\n").some(isProse) && !site.code.split("\n").some(isProse)) return;
  const { code, imports } = isParsed(site) ? ownCode(site, block.code) : { code: block.code, imports: [] };
  const keepsTarget = site.target.kind !== "code";
  const all = site.text.split("\n");
  const { start, end } = site.target.lines;
  const before = all.slice(Math.max(0, start - NEIGHBOUR_LINES), keepsTarget ? end : start);
  const after = all.slice(end, end + NEIGHBOUR_LINES);

  for (const lines of withoutNeighbours(code.split("\n"), before, after, site.code)) {
    const fresh = trimBlankLines(lines.join("\n"));
    if (!fresh || (keepsTarget && repeats(fresh, site, after))) {
      if (block.isCode) yield ALREADY_THERE;
      return;
    }
    const fitted = (keepsTarget ? `${site.code}\n` : "") + reindent(fresh, site);
    const errors = site.syntax?.outline(textWithCode(site, fitted)).errors ?? [];
    const isSound = errors.length <= (site.outline?.errors.length ?? 0);
    if (block.isCode || (isSound && (!site.syntax || /[=(]|\breturn\b/.test(fresh)))) {
      yield { code: fitted, imports, callee: site.target.callee ?? soleFunction(site, fresh), isSound };
    }
  }
}

/** The block without its imports, its demos, and the declarations that it restates from elsewhere in the file. */
function ownCode(site: ParsedSite, code: string): { code: string; imports: Import[] } {
  const reading = readingOf(site, code);
  const lines = reading.text.split("\n");
  const { declarations, imports } = reading.outline;
  const around = functionAt(site);
  const restated = around && declarations.find((one) => one.name === around.name && one.kind === "function");
  if (restated?.body) {
    const body = reading.text.slice(restated.docstring?.to ?? restated.body.from, restated.body.to);
    return { code: site.syntax.language.blocks === "braces" ? body.replace(/^\{|\}$/g, "") : body, imports };
  }

  const holdsImports = site.outline.imports.some((one) => overlaps(one.lines, site.target.lines));
  const taken = namesOutside(site);
  const peers = peersIn(site, reading);
  const container = peers[0]?.parent;
  const foreign = peers.filter((one) =>
    around
      ? one.kind === "function" && taken.has(one.name)
      : taken.has(one.name) || (isDemo(one) && !site.code.includes(one.name)),
  );
  const dropped: LineRange[] = [
    ...(holdsImports ? [] : imports.map((one) => one.lines)),
    ...foreign.map((one) => ({ start: one.docStart, end: one.lines.end })),
  ];
  const firstDemo = lines.findIndex((line) => DEMO_LINE.test(line) && !site.code.includes(line.trim()));
  if (
    !around &&
    firstDemo > 0 &&
    peers.some(({ kind }) => kind === "function") &&
    !/^(print|console)/m.test(site.code)
  ) {
    dropped.push({
      start: Math.max(
        firstDemo,
        ...peers.filter(({ kind }) => kind !== "variable").map((one) => one.lines.end),
      ),
      end: lines.length,
    });
  }
  const isWrapped = container && !site.code.includes(container.signature);
  const kept = isWrapped
    ? { start: peers[0]?.docStart ?? 0, end: peers.at(-1)?.lines.end ?? 0 }
    : { start: 0, end: lines.length };
  const isKept = (_: string, start: number): boolean => {
    const line = { start, end: start + 1 };
    return contains(kept, line) && !dropped.some((range) => contains(range, line));
  };
  return { code: lines.filter(isKept).join("\n"), imports: holdsImports ? [] : imports };
}

/** The lines less what they repeat from either side, with the most removed first: a closing brace may be their own. */
function* withoutNeighbours(
  lines: string[],
  before: string[],
  after: string[],
  own: string,
): Generator<string[]> {
  const solid = lines.flatMap((line, index) => (line.trim() ? [{ text: line.trim(), index }] : []));
  const texts = solid.map(({ text }) => text);
  const [above = [], below = [], selected = []] = [before, after, own.split("\n")].map((side) =>
    side.map((line) => line.trim()).filter(Boolean),
  );
  const leading = restatedLines(texts, above, selected[0]);
  const trailing = restatedLines(texts.slice(leading).reverse(), below.reverse(), selected.at(-1));
  const from = leading > 0 ? (solid[leading - 1]?.index ?? 0) + 1 : 0;
  for (let count = trailing; count >= 0; count--) {
    yield lines.slice(from, count > 0 ? solid[solid.length - count]?.index : undefined);
  }
}

/** How many of the first lines repeat the neighbour's last ones, with or without its comments. */
function restatedLines(lines: string[], neighbour: string[], ownEdge: string | undefined): number {
  const counts = [neighbour, neighbour.filter((line) => !/^(#|\/\/)/.test(line))].map((side) => {
    for (let count = Math.min(lines.length, side.length); count > 0; count--) {
      const overlap = lines.slice(0, count).join("\n");
      const isTrivial =
        /^(\W|end|fi|done)*$/.test(overlap) || (overlap === ownEdge && !/^(#|\/\/)/.test(overlap));
      if (!isTrivial && overlap === side.slice(-count).join("\n")) return count;
    }
    return 0;
  });
  return Math.max(...counts);
}

/** Whether new code says again, nearly word for word, what the paragraph under the comment says. */
function repeats(code: string, { indent }: Site, after: string[]): boolean {
  const end = after.findIndex(
    (line) => !line.trim() || !line.startsWith(indent) || /^\s*(#|\/\/)/.test(line),
  );
  const paragraph = after.slice(0, end < 0 ? undefined : end);
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d_]+|[^\s\p{L}\d_]/gu) ?? [];
  const fresh = wordsOf(code);
  const [, variable] = /^\s*(?:(?:const|let|var) )?(\w+) :?= /.exec(paragraph[0] ?? "") ?? [];
  const isReset = variable && wordsOf(paragraph[0] ?? "").filter((word) => word === variable).length === 1;
  if (isReset && new RegExp(`^\\s*((const|let|var) )?${variable} :?= `, "m").test(code)) return true;
  return paragraph.some((_, count) => {
    const existing = wordsOf(paragraph.slice(0, count + 1).join("\n"));
    const shared = diffArrays(existing, fresh).reduce(
      (sum, part) => sum + (part.added || part.removed ? 0 : part.count),
      0,
    );
    return shared >= 0.9 * Math.max(existing.length, fresh.length);
  });
}

function soleFunction({ syntax }: Site, code: string): Piece["callee"] {
  const [only, ...more] =
    syntax?.outline(code).declarations.filter((one) => !one.parent && one.kind === "function") ?? [];
  return only && more.length === 0 ? { name: only.name } : undefined;
}
