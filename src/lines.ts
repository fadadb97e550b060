/** Whole lines, counted from 0, without `end`. Lines make edits blind to line ends and encodings. */
export interface LineRange {
  start: number;
  end: number;
}

/** Replaces a range with other lines. An empty range inserts. */
export interface LineEdit extends LineRange {
  lines: string[];
}

/** The text as the engine sees it: no byte order mark, and LF line ends. */
export function normalise(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function sliceLines(text: string, range: LineRange): string {
  return text.split("\n").slice(range.start, range.end).join("\n");
}

/** Of the first line that is not blank. */
export function indentOf(text: string): string {
  return /^(?:[ \t]*\n)*([ \t]*)/.exec(text)?.[1] ?? "";
}

export function contains(outer: LineRange, inner: LineRange): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(a: LineRange, b: LineRange): boolean {
  return a.start < b.end && b.start < a.end;
}

/**
 * Applies edits, given in order of position, to text as it was saved. Every other byte stays, and new
 * lines end as the lines that they replace did.
 */
export function applyEdits(text: string, edits: readonly LineEdit[]): string {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const parts = text.slice(mark.length).split(/(\r\n|\r|\n)/);
  const rows = Array.from({ length: (parts.length + 1) / 2 }, (_, line) => ({
    text: parts[2 * line] ?? "",
    ending: parts[2 * line + 1] ?? "",
  }));
  const edited = edits.reduceRight((current, { start, end, lines }) => {
    const ending = rows[start]?.ending || rows[0]?.ending || "\n";
    const endsFile = end > start && end >= rows.length;
    const added = lines.map((line, index) => ({
      text: line,
      ending: endsFile && index === lines.length - 1 ? "" : ending,
    }));
    return [...current.slice(0, start), ...added, ...current.slice(end)];
  }, rows);
  return mark + edited.map((row) => row.text + row.ending).join("");
}
