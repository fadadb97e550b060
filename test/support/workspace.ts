import path from "node:path";
import type { Candidate } from "../../src/engine/ports/checks";
import type { EditorServices, Source } from "../../src/engine/ports/project";
import { createProject } from "../../src/project";
import { createProjectFiles } from "../../src/project/files";
import { folderWith } from "./folder";
import { marked } from "./edit";

/** A project on disk. The lines from « to » are the target. */
export function workspace(
  tree: Record<string, string>,
  editorFor?: (root: string) => Partial<EditorServices>,
) {
  const root = folderWith(tree);
  const [name, withMarks] = Object.entries(tree).find(([, text]) => text.includes("«"))!;
  const { selection: lines, source: unplaced } = marked(name, withMarks);
  const { text } = unplaced;
  const source: Source = { ...unplaced, path: path.join(root, name), root, trusted: true };
  const editor = editorFor && {
    unsavedBuffers: async () => ({}),
    definitions: async () => [],
    ...editorFor(root),
  };
  const files = createProjectFiles(editor);
  const withDraft = (code: string, callee?: Candidate["callee"]): Candidate => ({
    source,
    text: text
      .split("\n")
      .toSpliced(lines.start, lines.end - lines.start, code)
      .join("\n"),
    lines: { start: lines.start, end: lines.start + code.split("\n").length },
    callee,
  });
  return { root, source, lines, files, project: createProject(files, editor), withDraft };
}
