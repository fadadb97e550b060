import { type ArrayChange, diffArrays, diffWordsWithSpace } from "diff";

export interface Row {
  kind: "same" | "added" | "removed";
  text: string;
  /** From 0: in the old text for a removed row, and in the new text otherwise. */
  line: number;
  /** Counts the runs of changed rows. */
  hunk?: number;
  /** For each character, whether it is in a word that changed. Missing where the whole row did. */
  changed?: boolean[];
}

export const CONTEXT = 3;

export function rowsBetween(before: string, after: string): Row[] {
  const rows: Row[] = [];
  const next = { old: 0, new: 0, hunk: -1 };
  for (const { added, removed, value } of changesBetween(before.split("\n"), after.split("\n"))) {
    const kind = added ? "added" : removed ? "removed" : "same";
    if (kind !== "same" && rows.at(-1)?.hunk === undefined) next.hunk++;
    const first = removed ? next.old : next.new;
    for (const [index, text] of value.entries()) {
      rows.push({ kind, text, line: first + index, hunk: kind === "same" ? undefined : next.hunk });
    }
    if (!added) next.old += value.length;
    if (!removed) next.new += value.length;
  }
  const changes = rows.filter(({ kind }) => kind !== "same");
  for (let hunk = 0; hunk <= next.hunk; hunk++) markWords(changes.filter((row) => row.hunk === hunk));
  return rows;
}

/** The common end is set aside, or a draft's blank lines would be paired with those below the target. */
function changesBetween(before: string[], after: string[]): ArrayChange<string>[] {
  let count = 0;
  while (count < before.length && before.at(-1 - count) === after.at(-1 - count)) count++;
  const head = (lines: string[]): string[] => lines.slice(0, lines.length - count);
  const end = { value: before.slice(before.length - count), count, added: false, removed: false };
  return [...diffArrays(head(before), head(after)), end];
}

/** The stretches worth showing: every change with a little around it, and the `kept` lines of the new text. */
export function stretchesOf(rows: Row[], kept: number[]): Row[][] {
  const stretches: Row[][] = [];
  let wasShown = false;
  for (const [index, row] of rows.entries()) {
    const isKept = row.kind !== "removed" && kept.includes(row.line);
    const nearby = rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
    const isShown = isKept || nearby.some(({ kind }) => kind !== "same");
    if (isShown && !wasShown) stretches.push([]);
    if (isShown) stretches.at(-1)?.push(row);
    wasShown = isShown;
  }
  return stretches;
}

/** The new text with one hunk taken back. */
export function withoutHunk(rows: Row[], hunk: number): string {
  const kept = rows.filter((row) => row.kind !== (row.hunk === hunk ? "added" : "removed"));
  return kept.map(({ text }) => text).join("\n");
}

/** Pairs each removed row with the next added row that is much like it. */
function markWords(hunk: Row[]): void {
  let candidates = hunk.filter(({ kind }) => kind === "added");
  for (const old of hunk.filter(({ kind }) => kind === "removed")) {
    for (const [index, row] of candidates.slice(0, 8).entries()) {
      const parts = diffWordsWithSpace(old.text, row.text, { maxEditLength: 60 }) ?? [];
      const shared = parts
        .filter(({ added, removed }) => !added && !removed)
        .map(({ value }) => value.trim())
        .join("");
      if (shared.length * 2 <= Math.min(old.text.trim().length, row.text.trim().length)) continue;
      old.changed = parts.flatMap(({ added, removed, value }) =>
        added ? [] : Array(value.length).fill(removed),
      );
      row.changed = parts.flatMap(({ added, removed, value }) =>
        removed ? [] : Array(value.length).fill(added),
      );
      candidates = candidates.slice(index + 1);
      break;
    }
  }
}
