import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import type { EditorServices, Source } from "../engine/ports/project";
import { normalise } from "../lines";
import { ignores, isIgnored, rulesAt, withRulesOf } from "./ignores";
import { isInside, relativePath } from "./paths";
import { isSecretFile } from "./secrets";

/** The one way to the project's other files. Paths are absolute; texts have LF line ends and no BOM. */
export interface ProjectFiles {
  /** Unsaved buffers count. Undefined for secrets, ignored files and anything outside the root. */
  read(source: Source, file: string): Promise<string | undefined>;
  /** As `read`, but also gives the code of installed packages, wherever they are. */
  readLibrary(source: Source, file: string): Promise<string | undefined>;
  /** The files that `read` gives, shallowest first, without links and installed packages. */
  list(source: Source): Promise<string[]>;
  /** The listed files that are `wanted`, each with its text. */
  texts(source: Source, wanted: (file: string) => boolean): Promise<Map<string, string>>;
  unsavedBuffers(): Promise<Record<string, string>>;
}

const MAX_ENTRIES = 50_000;
const MAX_FILE_BYTES = 8_000_000;
const LISTING_LIFE_MS = 2000;
const BUFFERS_LIFE_MS = 100;
const LIBRARY_CODE =
  /[\\/](node_modules|site-packages|dist-packages)[\\/].*\.(pyi?|[cm]?[jt]sx?|json)$|[\\/]pkg[\\/]mod[\\/].*\.go$|[\\/]registry[\\/]src[\\/].*\.rs$/;
const NOT_THE_PROJECTS = new Set(["node_modules", "__pycache__", ".git", ".hg", ".svn"]);

// Synchronous calls are several times faster for thousands of small files, and this is not the editor's thread.
export function createProjectFiles(editor?: EditorServices): ProjectFiles {
  const listings = new LRUCache<string, string[]>({ max: 8, ttl: LISTING_LIFE_MS, memoMethod: walk });
  const cache = new LRUCache<string, { stamp: string; text: string }>({
    maxSize: 64_000_000,
    sizeCalculation: ({ text }) => text.length + 200,
  });

  // One request reads many files, and each question to the editor carries every buffer across threads.
  const asked = new LRUCache<string, Promise<Record<string, string>>>({
    max: 1,
    ttl: BUFFERS_LIFE_MS,
    memoMethod: async () => {
      const buffers = Object.entries((await editor?.unsavedBuffers()) ?? {});
      return Object.fromEntries(buffers.map(([file, text]) => [file, normalise(text)]));
    },
  });
  const unsavedBuffers = (): Promise<Record<string, string>> => asked.memo("buffers");

  function saved(file: string): string | undefined {
    return unlessUnreadable(() => {
      const stats = statSync(file);
      if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
      const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      const known = cache.get(file);
      if (known?.stamp === stamp) return known.text;
      const text = normalise(readFileSync(file, "utf8"));
      cache.set(file, { stamp, text });
      return text;
    });
  }

  async function read(source: Source, file: string): Promise<string | undefined> {
    if (file === source.path) return source.text;
    const { root } = source;
    if (!root || !isInside(root, file)) return undefined;
    const unsaved = (await unsavedBuffers())[file];
    if ((unsaved === undefined && !existsSync(file)) || !isOpen(root, file)) return undefined;
    // A link is only as open as what it leads to. A buffer that was never saved has no real path.
    const real = realPath(file);
    if (real && real !== file && !isOpen(realPath(root) ?? root, real)) return undefined;
    return unsaved ?? saved(file);
  }

  async function list({ root }: Source): Promise<string[]> {
    return root ? listings.memo(root) : [];
  }

  return {
    read,
    list,
    unsavedBuffers,
    async readLibrary(source, file) {
      const real = realPath(file) ?? file;
      if (source.root && LIBRARY_CODE.test(real) && !isSecretFile(path.basename(real))) return saved(real);
      // A package of the same workspace is linked into node_modules.
      const realRoot = source.root && realPath(source.root);
      return read(source, realRoot ? path.resolve(source.root ?? "", path.relative(realRoot, real)) : file);
    },
    async texts(source, wanted) {
      const buffers = { ...(await unsavedBuffers()), [source.path]: source.text };
      const found = new Map<string, string>();
      for (const file of (await list(source)).filter(wanted)) {
        const text = buffers[file] ?? saved(file);
        if (text !== undefined) found.set(file, text);
      }
      return found;
    },
  };
}

function isOpen(root: string, file: string): boolean {
  const relative = relativePath(root, file);
  return relative !== "" && isInside(root, file) && !isSecretFile(relative) && !isIgnored(root, file);
}

function walk(root: string): string[] {
  const files: string[] = [];
  const queue = [{ folder: root, outer: rulesAt(root) }];
  for (const { folder, outer } of queue) {
    if (files.length + queue.length > MAX_ENTRIES) break;
    const entries = unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    const has = (name: string): boolean => folder !== root && entries.some((entry) => entry.name === name);
    if (has("pyvenv.cfg") || has("conda-meta") || has("CACHEDIR.TAG")) continue;
    const rules = has(".gitignore") ? withRulesOf(folder, outer) : outer;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      const isFolder = entry.isDirectory();
      if (NOT_THE_PROJECTS.has(entry.name) || isSecretFile(entry.name + (isFolder ? "/" : ""))) continue;
      if (ignores(rules, file, isFolder)) continue;
      if (isFolder) queue.push({ folder: file, outer: rules });
      else if (entry.isFile()) files.push(file);
    }
  }
  return files;
}

function realPath(file: string): string | undefined {
  return unlessUnreadable(() => realpathSync.native(file));
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
