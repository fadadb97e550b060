import type { Import, Outline } from "../../languages/outline-types";
import type { Syntax } from "../../languages/syntax";
import { localNames, namesIn } from "../../languages/tokens";
import type { LineRange } from "../../lines";
import type { ImportSlot } from "../run";
import { namesOutside, type ParsedSite } from "./site";

/** The imports that the code uses and the file lacks: the reply's own, then standard ones that it forgot. */
export function neededImports(site: ParsedSite, code: string, offered: Import[]): string[] {
  const { syntax, outline } = site;
  const bound = new Set([...namesOutside(site), ...localNames(syntax, code)]);
  const uses = namesIn(syntax, code).filter(({ name, role }) => role !== "label" && !bound.has(name));
  const unbound = new Set(uses.map(({ name }) => name));
  const mayBeBound = outline.imports.some(({ text }) => text.includes("*"));
  const known = [...unbound].flatMap((name) => {
    const table = syntax.language.knownImports ?? {};
    return Object.hasOwn(table, name) && !mayBeBound ? syntax.outline(table[name] ?? "").imports : [];
  });
  const statements = [...offered, ...known].flatMap((statement) =>
    narrowed(syntax, outline, statement, ({ local }) => unbound.delete(local)),
  );
  return [...new Set(statements)];
}

/** Those of a draft's imports that a file still lacks. */
export function missingImports(syntax: Syntax, outline: Outline, imports: string[]): string[] {
  const bound = new Set(outline.imports.flatMap((one) => one.bindings.map(({ local }) => local)));
  return imports
    .flatMap((text) => syntax.outline(text).imports)
    .flatMap((statement) => narrowed(syntax, outline, statement, ({ local }) => !bound.has(local)));
}

/** After the imports that lead the file, or else after what must come first. Never below the target. */
export function importSlotOf(syntax: Syntax, text: string, target: LineRange): ImportSlot {
  const { imports, declarations, comments, stringLines } = syntax.outline(text);
  const lines = text.split("\n");
  const above = imports.filter((one) => one.lines.end <= target.start);
  const firstDeclaration = declarations.find((one) => one.lines.start >= (above[0]?.lines.end ?? 0));
  const last = above.findLast((one) => one.lines.end <= (firstDeclaration?.lines.start ?? Infinity));
  if (last) {
    const isGrouped = syntax.language.id === "go" && !lines[last.lines.start]?.startsWith("import");
    return { line: last.lines.end, kind: isGrouped ? "group" : "beside" };
  }

  const limit = Math.min(target.start, declarations[0]?.docStart ?? Infinity);
  let line = 0;
  for (let next = 0; next < limit; next++) {
    const current = lines[next] ?? "";
    const isComment = comments.some(({ start, end }) => start <= next && next < end);
    const isHeader =
      stringLines.has(next) || current.startsWith("#!") || syntax.language.preamble?.test(current);
    // A comment with a blank line after it heads the file. Any other belongs to the code under it.
    if (isHeader || (isComment && (!lines[next + 1]?.trim() || /coding[:=]/.test(current)))) line = next + 1;
    else if (current.trim() && !isComment) break;
  }
  return { line, kind: line > 0 ? "after-preamble" : lines[0]?.trim() ? "top" : "beside" };
}

function narrowed(
  { language }: Syntax,
  file: Outline,
  statement: Import,
  isWanted: (binding: Import["bindings"][number]) => boolean,
): string[] {
  if (statement.bindings.length === 0) {
    const isPresent = file.imports.some(({ text }) => text === statement.text);
    return isPresent ? [] : [statement.text];
  }
  const wanted = statement.bindings.filter(isWanted);
  if (wanted.length === 0) return [];
  const isWhole = wanted.length === statement.bindings.length;
  return [isWhole ? statement.text : (language.narrowImport?.(statement, wanted) ?? statement.text)];
}
