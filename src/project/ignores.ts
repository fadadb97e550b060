import { existsSync, readFileSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersUp, relativePath } from "./paths";

/** The ignore files that bear on one folder, outermost first. */
export type Rules = { folder: string; patterns: Ignore }[];

/** Whether git would ignore `file`, which lies below `root`. The rules are read afresh. */
export function isIgnored(root: string, file: string): boolean {
  let rules = rulesAt(root);
  for (const folder of foldersUp(path.dirname(file), root).reverse().slice(1)) {
    if (ignores(rules, folder, true)) return true;
    rules = withRulesOf(folder, rules);
  }
  return ignores(rules, file, false);
}

/** The rules of `root` and of the repository around it. */
export function rulesAt(root: string): Rules {
  const top = foldersUp(root).find((folder) => existsSync(path.join(folder, ".git"))) ?? root;
  const personal = [globalIgnoreFile(), path.join(top, ".git", "info", "exclude")];
  let rules = personal.flatMap((file) => rulesIn(file, top));
  for (const folder of foldersUp(root, top).reverse()) {
    // A workspace inside an ignored folder is a project of its own.
    if (folder !== top && ignores(rules, folder, true)) rules = rulesIn(globalIgnoreFile(), folder);
    rules = withRulesOf(folder, rules);
  }
  return rules;
}

export function withRulesOf(folder: string, outer: Rules): Rules {
  return [...outer, ...rulesIn(path.join(folder, ".gitignore"), folder)];
}

/** Judges one entry of a folder that is not itself ignored. The innermost rule that speaks decides. */
export function ignores(rules: Rules, entry: string, isFolder: boolean): boolean {
  return rules.reduce((verdict, { folder, patterns }) => {
    const { ignored, unignored } = patterns.test(relativePath(folder, entry) + (isFolder ? "/" : ""));
    return ignored || (verdict && !unignored);
  }, false);
}

function rulesIn(file: string, folder: string): Rules {
  const text = textOf(file);
  return text ? [{ folder, patterns: ignore({ allowRelativePaths: true }).add(text) }] : [];
}

function globalIgnoreFile(): string {
  const home = os.homedir();
  const settings = path.join(process.env.XDG_CONFIG_HOME || path.join(home, ".config"), "git");
  const configuration = textOf(path.join(home, ".gitconfig")) + textOf(path.join(settings, "config"));
  const named = /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(configuration)?.[1];
  return named?.trim().replace(/^~/, home) ?? path.join(settings, "ignore");
}

function textOf(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}
