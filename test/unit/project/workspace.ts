import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Candidate } from "../../../src/engine/ports/checks";
import type { EditorServices, Source } from "../../../src/engine/ports/project";
import { languageIdOf } from "../../../src/languages";
import { createProject } from "../../../src/project";
import { createProjectFiles } from "../../../src/project/files";

const made: string[] = [];
after(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function folderWith(tree: Record<string, string>) {
  const root = realpathSync.native(mkdtempSync(path.join(os.tmpdir(), "redraft test ")));
  made.push(root);
  for (const [name, text] of Object.entries(tree)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text.replace(/[«»]/g, ""));
  }
  return root;
}

/** A project on disk. The lines from « to » are the target. */
export function workspace(
  tree: Record<string, string>,
  editorFor?: (root: string) => Partial<EditorServices>,
) {
  const root = folderWith(tree);
  const [name, marked] = Object.entries(tree).find(([, text]) => text.includes("«"))!;
  const lineOf = (mark: string) => marked.slice(0, marked.indexOf(mark)).split("\n").length - 1;
  const lines = { start: lineOf("«"), end: lineOf("»") + 1 };
  const text = marked.replace(/[«»]/g, "");
  const source: Source = {
    path: path.join(root, name),
    language: languageIdOf(name),
    text,
    root,
    trusted: true,
  };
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

export const never = new AbortController().signal;
