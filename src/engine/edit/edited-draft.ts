import { Fault } from "../../fault";
import { MAX_TARGET_CHARACTERS, refuseOver } from "../limits";
import type { Draft, Run } from "../run";
import { draftOf } from "./read-reply";
import { siteOf } from "./site";

const MOST_IMPORT_LINES = 30;

/** The draft in a copy of the file that the user has edited. Only the target and the new imports may differ. */
export async function editedDraft(run: Run, parent: Draft, text: string): Promise<Draft> {
  const site = await siteOf(run);
  const [original, edited] = [run.source.text.split("\n"), text.split("\n")];
  const { lines, importSlot } = run.target;
  const after = original.slice(lines.end);
  const end = edited.length - after.length;
  const matches = (expected: string[], at: number): boolean =>
    expected.every((line, index) => edited[at + index] === line);

  const slot = importSlot?.line ?? lines.start;
  const between = original.slice(slot, lines.start);
  // The new imports are the longest run at the slot that leaves the file's own lines intact after it.
  const importsIn = (count: number): string[] | undefined => {
    const added = edited
      .slice(slot, slot + count)
      .map((line) => (importSlot?.kind === "group" ? `import ${line.trim()}` : line));
    const imports = site.syntax?.outline(added.join("\n")).imports ?? [];
    const isImport = (line: string, at: number): boolean =>
      !line.trim() || imports.some((one) => one.lines.start <= at && at < one.lines.end);
    return added.every(isImport) && matches(between, slot + count)
      ? imports.map((one) => one.text)
      : undefined;
  };
  const room = Math.min(end - lines.start, MOST_IMPORT_LINES);
  const count = Array.from({ length: Math.max(0, room + 1) }, (_, index) => index).findLast((one) =>
    importsIn(one),
  );
  if (count === undefined || !matches(original.slice(0, slot), 0) || !matches(after, end)) {
    throw new Fault(
      "bad-input",
      "A draft can change only the selected code and add imports. Undo the edit outside it.",
    );
  }
  const code = edited.slice(lines.start + count, end).join("\n");
  refuseOver(2 * MAX_TARGET_CHARACTERS, "The edited draft", code, "Accept it and go on in the file.");
  return draftOf(site, { code, imports: importsIn(count) ?? [], callee: parent.callee });
}
