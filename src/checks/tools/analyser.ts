import { createHash } from "node:crypto";
import os from "node:os";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import type { Command } from "../../project/programs";
import type { Copy } from "./copy";

/** A compiler or a type checker, as data. None may run the draft or write outside the copy and its cache. */
export interface Analyser {
  languages: string[];
  /** The first of these that is installed is used. */
  programs: string[];
  applies?(source: Source): boolean;
  /** The saved files that it needs in the copy. The draft and unsaved buffers are always there. */
  copies?(file: string, source: Source): boolean;
  command(job: { source: Source; copy: Copy; files: ProjectFiles }): Promise<Command | { refusal: string }>;
  /** With the groups `file`, `line`, `message` and, optionally, `detail`. */
  error: RegExp;
  /** Each captures the unknown name, or the type that lacks a member. */
  unknownName: RegExp[];
  /** Errors after which a compiler's other errors mean nothing. A type checker has none: it carries on. */
  missingDependency?: RegExp;
}

/** Outlives the run, so that a project's dependencies are analysed once. */
export function cacheFolder(tool: string, project: string): string {
  const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), ".cache");
  const key = createHash("sha256").update(project).digest("hex").slice(0, 16);
  return path.join(caches, "redraft", `${tool}-${key}`);
}
