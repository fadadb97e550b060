import { diffArrays } from "diff";
import { type LineEdit, type LineRange, normalise } from "../lines";

/** A target in a text that keeps changing. */
export interface Tracked {
  /** The whole text, by line. */
  rows: readonly string[];
  lines: LineRange;
  /** The target's lines as they were when tracking began. */
  original: readonly string[];
  /** The text holds the same lines elsewhere, or once did. */
  hasTwin: boolean;
  /** A change left no way to tell the target from a copy of it. */
  lost: boolean;
}

/** A change as the editor reports it. */
export interface Change {
  range: { start: Position; end: Position };
  text: string;
}

interface Position {
  line: number;
  character: number;
}

/** Past this, a diff would block the extension host. */
const MAX_CHANGED_LINES = 400;

export function track(text: string, lines: LineRange): Tracked {
  const rows = rowsOf(text);
  const original = rows.slice(lines.start, lines.end);
  return { rows, lines, original, hasTwin: startsOf(rows, original).length > 1, lost: false };
}

/** Whether replacing `lines` would overwrite only what was selected. */
export function isIntact({ rows, lines, original, lost }: Tracked): boolean {
  return !lost && lines.end - lines.start === original.length && standsAt(rows, lines.start, original);
}

export function follow(tracked: Tracked, { range: { start, end }, text }: Change): Tracked {
  const before = tracked.rows[start.line]?.slice(0, start.character) ?? "";
  const after = tracked.rows[end.line]?.slice(end.character) ?? "";
  return rewrite(tracked, { start: start.line, end: end.line + 1, lines: rowsOf(before + text + after) });
}

/** Catches up with changes that nobody reported, such as those to a closed file. */
export function catchUp(tracked: Tracked, text: string): Tracked {
  return rewrite(tracked, { start: 0, end: tracked.rows.length, lines: rowsOf(text) });
}

/** The change that makes a line edit in `rows`. The last row has no line end to replace or to insert after. */
export function changeFor(rows: readonly string[], { start, end, lines }: LineEdit): Change {
  const from = { line: start, character: 0 };
  if (end < rows.length) {
    const text = lines.map((line) => `${line}\n`).join("");
    return { range: { start: from, end: { line: end, character: 0 } }, text };
  }
  const last = { line: rows.length - 1, character: rows.at(-1)?.length ?? 0 };
  return start < rows.length
    ? { range: { start: from, end: last }, text: lines.join("\n") }
    : { range: { start: last, end: last }, text: ["", ...lines].join("\n") };
}

function rewrite(tracked: Tracked, edit: LineEdit): Tracked {
  const { lines, original } = tracked;
  const rows = tracked.rows.slice(0, edit.start).concat(edit.lines, tracked.rows.slice(edit.end));
  const growth = rows.length - tracked.rows.length;
  if (edit.start > lines.end) return { ...tracked, rows };
  if (edit.end < lines.start) {
    return { ...tracked, rows, lines: { start: lines.start + growth, end: lines.end + growth } };
  }
  const replaced = tracked.rows.slice(edit.start, edit.end);
  const hasTwin = tracked.hasTwin || startsOf(tracked.rows, original).length > Number(isIntact(tracked));
  const moved = moveThrough(tracked, replaced, edit);
  // A change that is too large to compare leaves only the target's own text to go by.
  const reached = moved ?? {
    start: Math.min(lines.start, edit.start),
    end: Math.max(lines.end, edit.end) + growth,
  };
  const next = { ...tracked, rows, hasTwin, lines: narrow(rows, reached, original) };

  const isWide = replaced.length > 1 || edit.lines.length > 1;
  const copiesDiffer = startsOf(replaced, original).length !== startsOf(edit.lines, original).length;
  const isDoubtful = hasTwin && isWide && (!moved || copiesDiffer || !isIntact(tracked) || !isIntact(next));
  const isReached = edit.start < lines.end && lines.start < edit.end;
  return { ...next, lost: tracked.lost || (isDoubtful && (isReached || !isIntact(tracked))) };
}

/** Editors report a reload or a format as one wide change, so it is compared line by line. */
function moveThrough(tracked: Tracked, replaced: string[], edit: LineEdit): LineRange | undefined {
  const hunks = hunksBetween(replaced, edit.lines, edit.start);
  // An edited target takes in what is added at its edges, which is how an undo brings it back.
  const reach = isIntact(tracked) ? 0 : 1;
  return hunks?.reduceRight(({ start, end }, hunk) => {
    const growth = hunk.lines.length - (hunk.end - hunk.start);
    if (hunk.start >= end + reach) return { start, end };
    if (hunk.end <= start - reach) return { start: start + growth, end: end + growth };
    return { start: Math.min(start, hunk.start), end: Math.max(end, hunk.end) + growth };
  }, tracked.lines);
}

function narrow(rows: readonly string[], lines: LineRange, original: readonly string[]): LineRange {
  const [offset, second] = startsOf(rows.slice(lines.start, lines.end), original);
  if (offset === undefined || second !== undefined) return lines;
  return { start: lines.start + offset, end: lines.start + offset + original.length };
}

function hunksBetween(before: string[], after: string[], firstLine: number): LineEdit[] | undefined {
  const parts = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return undefined;
  const hunks: LineEdit[] = [];
  let line = firstLine;
  for (const { added, removed, value } of parts) {
    const end = added ? line : line + value.length;
    if (added || removed) {
      const start = hunks.at(-1)?.end === line ? (hunks.pop()?.start ?? line) : line;
      hunks.push({ start, end, lines: added ? value : [] });
    }
    line = end;
  }
  return hunks;
}

function startsOf(rows: readonly string[], block: readonly string[]): number[] {
  const starts: number[] = [];
  // This runs on each key that is typed near a target, so it looks closely only where the first line fits.
  const [first = ""] = block;
  for (let start = rows.indexOf(first); start >= 0; start = rows.indexOf(first, start + 1)) {
    if (standsAt(rows, start, block)) starts.push(start);
  }
  return starts;
}

function standsAt(rows: readonly string[], start: number, block: readonly string[]): boolean {
  return block.every((line, index) => rows[start + index] === line);
}

function rowsOf(text: string): string[] {
  return normalise(text).split("\n");
}
