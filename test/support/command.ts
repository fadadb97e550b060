import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { assetPath } from "../../src/assets";
import { folderWith, writeIn } from "./folder";

export interface CommandOptions {
  env?: NodeJS.ProcessEnv;
  /** In place of the built command. */
  script?: string;
  onStart?(child: ChildProcess): void;
}

/** Gives each test of the calling suite an empty folder, and runs the built `redraft` command in it. */
export function useFolder() {
  let root = "";
  beforeEach(() => (root = folderWith({})));
  const pathOf = (name = ".") => path.join(root, name);
  return {
    pathOf,
    read: (name: string) => readFileSync(pathOf(name), "utf8"),
    write: (name: string, content: string | Buffer) => writeIn(root, name, content),
    async redraft(args: string[], { env, script = assetPath("cli.js"), onStart }: CommandOptions = {}) {
      const child = spawn(process.execPath, [script, ...args], {
        cwd: root,
        env: { ...process.env, ...env },
      });
      onStart?.(child);
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      return { code: code as number | null, stdout, stderr };
    },
  };
}
