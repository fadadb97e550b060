import { Fault } from "../fault";
import type { Declaration, Outline } from "../languages/outline-types";
import { contains, type LineRange, overlaps, sliceLines } from "../lines";
import type { Callee } from "./ports/checks";
import type { Target } from "./run";

const TODO = /\b(TODO|FIXME)\b/;
const PLAIN_COMMENT = /^\s*(#|\/\/|--|;|%|\/\*|\*|<!--)/;
/** `isEven(n): …`, "a function called isEven", "function `isEven`". */
const NAMED_FUNCTION =
  /\b(?:called|named)\s+[`'"]?(\w+)|function\s+`(\w+)|(?<![.\w])([A-Za-z_]\w*)\((?!s\))/g;

/** What a selection asks for. An empty selection is a bare cursor. */
export function findTarget(text: string, selection: LineRange, outline: Outline | undefined): Target {
  const lines = text.split("\n");
  if (selection.start < 0 || selection.start >= lines.length || selection.end > lines.length) {
    const count = lines.length - (lines.at(-1) === "" ? 1 : 0);
    throw new Fault("bad-input", `The selection lies outside the file, which has ${count} lines.`);
  }
  const selected = withoutBlankEnds(lines, selection);
  const target = outline
    ? selected
      ? selectedTarget(text, selected, outline)
      : targetAtCursor(text, selection.start, outline)
    : plainTarget(
        lines,
        selected ?? withoutBlankEnds(lines, { start: selection.start, end: selection.start + 1 }),
      );
  if (!target)
    throw new Fault("bad-input", "There is nothing to refine here. Select a comment, a stub or some code.");
  return target;
}

export function declarationTarget(declaration: Declaration): Target {
  const lines = withDoc(declaration);
  if (declaration.kind !== "function" || !declaration.body) return { kind: "code", lines };
  return { kind: declaration.isStub ? "stub" : "function", lines, callee: calleeOf(declaration) };
}

/** The innermost declaration of a kind that holds the lines. By default its doc comment counts as part of it. */
export function enclosing(
  outline: Outline,
  lines: LineRange,
  kind: Declaration["kind"],
  extentOf = withDoc,
): Declaration | undefined {
  return outline.declarations.findLast((one) => one.kind === kind && contains(extentOf(one), lines));
}

function calleeOf({ name, parent }: Declaration): Callee {
  return parent?.kind === "type" ? { name, owner: parent.name } : { name };
}

function selectedTarget(text: string, lines: LineRange, outline: Outline): Target {
  if (outline.comments.some((comment) => contains(comment, lines)))
    return commentTarget(text, lines, outline);
  const around = enclosing(outline, lines, "function");
  if (around && (around.isStub || touchesHead(text, around, lines))) return declarationTarget(around);

  const touched = outline.declarations.filter(
    (one) => overlaps(one.lines, lines) && !contains(one.lines, lines),
  );
  const [stub, ...otherStubs] = touched.filter((one) => one.isStub && contains(lines, one.lines));
  if (stub && otherStubs.length === 0) return declarationTarget(stub);
  const whole = outline.declarations.filter((one) => contains(lines, one.lines));
  const start = Math.min(lines.start, ...whole.map((one) => one.docStart));
  return { kind: "code", lines: { start, end: lines.end }, callee: around && calleeOf(around) };
}

function commentTarget(text: string, lines: LineRange, outline: Outline): Target {
  const run = outline.comments.find((comment) => contains(comment, lines)) ?? lines;
  const comment = sliceLines(text, run);
  const named = [...comment.matchAll(NAMED_FUNCTION)].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
  const newName = named.find((name) => !isKnown(outline, name));
  const next = outline.declarations.find((one) => one.lines.start >= run.end);
  const documentsNext = next?.docStart === run.start && (next.isStub || !(TODO.test(comment) && newName));
  const namesNext =
    next && next.name === named[0] && !sliceLines(text, { start: run.end, end: next.docStart }).trim();
  if (next && (documentsNext || namesNext)) {
    return { ...declarationTarget(next), lines: { start: run.start, end: next.lines.end } };
  }

  const around = enclosing(outline, run, "function", (one) => one.lines);
  if (around?.isStub) return declarationTarget(around);
  // A part of a block comment cannot have code put under it, but one of several line comments can.
  const own = /^\s*(#|\/\/)/.test(comment) ? lines : run;
  if (around) return { kind: "statements", lines: own, callee: calleeOf(around) };
  const owner = enclosing(outline, run, "type", (one) => one.lines)?.name;
  const name = own === run || sliceLines(text, own).includes(newName ?? "") ? newName : undefined;
  return { kind: "comment", lines: own, callee: name ? { name, ...(owner && { owner }) } : undefined };
}

function targetAtCursor(text: string, line: number, outline: Outline): Target | undefined {
  const here = { start: line, end: line + 1 };
  const around = enclosing(outline, here, "function");
  const isBlank = !sliceLines(text, here).trim();
  const comment = outline.comments.find((run) => contains(run, here) || (isBlank && run.end === line));
  if (comment && (!around || TODO.test(sliceLines(text, comment))))
    return commentTarget(text, comment, outline);
  return around && declarationTarget(around);
}

function plainTarget(lines: string[], range: LineRange | undefined): Target | undefined {
  if (!range) return undefined;
  const isComment = lines.slice(range.start, range.end).every((line) => PLAIN_COMMENT.test(line));
  return { kind: isComment ? "comment" : "code", lines: range };
}

function touchesHead(text: string, declaration: Declaration, lines: LineRange): boolean {
  const head = text.slice(declaration.span.from, declaration.docstring?.to ?? declaration.body?.from);
  return lines.start < declaration.lines.start + head.split("\n").length;
}

function isKnown(outline: Outline, name: string): boolean {
  return (
    /^(TODO|FIXME|O|print|len|range|str|int|assert|sorted|sum|min|max|abs)$/.test(name) ||
    outline.declarations.some((one) => one.name === name) ||
    outline.imports.some((one) => one.bindings.some(({ local }) => local === name))
  );
}

function withDoc(declaration: Declaration): LineRange {
  return { start: declaration.docStart, end: declaration.lines.end };
}

function withoutBlankEnds(lines: string[], { start, end }: LineRange): LineRange | undefined {
  while (start < end && !lines[start]?.trim()) start++;
  while (start < end && !lines[end - 1]?.trim()) end--;
  return start < end ? { start, end } : undefined;
}
