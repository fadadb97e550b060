import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

const made: string[] = [];
after(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A new folder with these files, less their marks, that lasts until the tests end. Its name has spaces. */
export function folderWith(tree: Record<string, string>) {
  const root = realpathSync.native(mkdtempSync(path.join(os.tmpdir(), "redraft test ")));
  made.push(root);
  for (const [name, text] of Object.entries(tree)) writeIn(root, name, text.replace(/[«»]/g, ""));
  return root;
}

export function writeIn(root: string, name: string, content: string | Buffer) {
  mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  writeFileSync(path.join(root, name), content);
}
