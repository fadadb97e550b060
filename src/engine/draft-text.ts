import { applyEdits, type LineEdit, type LineRange } from "../lines";
import type { Candidate } from "./ports/checks";
import type { Draft, ImportSlot, Run, Target } from "./run";

type Placed = Pick<Run, "source" | "target">;
type Code = Pick<Draft, "code" | "imports" | "callee">;

/** The whole file with a draft in it. */
export function textWith(run: Placed, draft: Code): string {
  return applyEdits(run.source.text, editsFor(run.target, draft));
}

/** Where the draft's code is in `textWith`. */
export function draftLines(run: Placed, draft: Code): LineRange {
  const start = run.target.lines.start + importLines(run.target.importSlot, draft.imports).length;
  return { start, end: start + draft.code.split("\n").length };
}

export function candidateOf(run: Placed, draft: Code): Candidate {
  return {
    source: run.source,
    text: textWith(run, draft),
    lines: draftLines(run, draft),
    callee: draft.callee,
  };
}

export function editsFor(
  { lines, importSlot }: Pick<Target, "lines" | "importSlot">,
  draft: Code,
): LineEdit[] {
  const code = { ...lines, lines: draft.code.split("\n") };
  if (!importSlot || draft.imports.length === 0) return [code];
  return [
    { start: importSlot.line, end: importSlot.line, lines: importLines(importSlot, draft.imports) },
    code,
  ];
}

function importLines(slot: ImportSlot | undefined, imports: string[]): string[] {
  if (!slot || imports.length === 0) return [];
  const lines = imports.flatMap((statement) => statement.split("\n"));
  switch (slot.kind) {
    case "beside":
      return lines;
    case "group":
      return lines.map((line) => line.replace(/^import /, "\t"));
    case "top":
      return [...lines, ""];
    case "after-preamble":
      return ["", ...lines];
  }
}
