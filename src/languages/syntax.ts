import { Language as Grammar, type Node, Parser } from "@vscode/tree-sitter-wasm";
import { LRUCache } from "lru-cache";
import { assetPath } from "../assets";
import type { Language } from "./language";
import { outlineOf } from "./outline";
import type { Outline } from "./outline-types";

export interface Syntax {
  language: Language;
  /** Cached, so treat it as read-only. */
  outline(text: string): Outline;
  /** The tree lives in WebAssembly's memory and is freed when `use` returns: keep no node. */
  read<T>(text: string, use: (root: Node) => T): T;
}

const CACHED_CHARACTERS = 2_000_000;
const loaded = new Map<Language, Promise<Syntax>>();
let runtime: Promise<void> | undefined;

export function loadSyntax(language: Language): Promise<Syntax> {
  const syntax = loaded.get(language) ?? createSyntax(language);
  loaded.set(language, syntax);
  return syntax;
}

async function createSyntax(language: Language): Promise<Syntax> {
  await (runtime ??= Parser.init({ locateFile: () => assetPath("grammars", "tree-sitter.wasm") }));
  const parser = new Parser();
  parser.setLanguage(await Grammar.load(assetPath("grammars", `tree-sitter-${language.grammar}.wasm`)));

  function read<T>(text: string, use: (root: Node) => T): T {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${language.name} parser gave no tree.`);
    try {
      return use(tree.rootNode);
    } finally {
      tree.delete();
    }
  }

  const outlines = new LRUCache<string, Outline>({
    max: 200,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
    memoMethod: (text) => read(text, (root) => outlineOf(language, root, text)),
  });
  return { language, read, outline: (text) => outlines.memo(text) };
}
