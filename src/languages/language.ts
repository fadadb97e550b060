import type { Node } from "@vscode/tree-sitter-wasm";
import type { Declaration, Import, Parameter } from "./outline-types";

/** All that Redraft knows about one language. */
export interface Language {
  /** The editor's identifier. */
  id: string;
  name: string;
  extensions: string[];
  /** The `tree-sitter-<grammar>.wasm` to parse it with. */
  grammar: string;
  /** The word after an opening fence. */
  fence: string;
  lineComment: string;
  /** For a file that has no indented line yet. */
  indent: string;
  blocks: "braces" | "indentation";
  /** Node types that declare something. */
  declarations: Record<string, Declaration["kind"]>;
  /** Node types that belong to the declaration inside them, such as an `export`. */
  wrappers: string[];
  /** Overrides the `name`, `body` and `parameters` fields. Null for a node that declares nothing after all. */
  partsOf?(node: Node): Partial<Parts> | null;
  readParameter?(node: Node): Parameter[];
  /** A statement that stands in for a body. */
  placeholder: RegExp;
  /** An empty function that is meant to stay empty. */
  staysEmpty?(declaration: Declaration): boolean;
  /** The imports in a top-level node. */
  readImports(node: Node): FoundImport[];
  /** A statement for only some of an import's bindings. */
  narrowImport?(statement: Import, bindings: Import["bindings"]): string;
  /** Standard names that models use without importing them, and the import for each. */
  knownImports?: Record<string, string>;
  /** Lines that must stay above the imports. */
  preamble?: RegExp;
  /** Where a new helper goes. `nested` is for a method's helper, which would be out of its scope beside it. */
  helpers: "before" | "after" | "nested";
  /** Drafts can run in the sandbox. */
  runs?: boolean;
}

export interface Parts {
  kind: Declaration["kind"];
  name: string;
  body: Node | null;
  parameters: Node | null;
}

export interface FoundImport extends Omit<Import, "lines"> {
  /** Where it is, when that is only a part of the statement. */
  node?: Node;
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter(
    (child): child is Node => child !== null && !child.type.endsWith("comment"),
  );
}

export function fieldText(node: Node | null | undefined, field: string): string | undefined {
  return node?.childForFieldName(field)?.text;
}

/** A table for `knownImports`, from names separated by spaces. */
export function importTable(names: string, statement: (name: string) => string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name.replace(/.*\//, ""), statement(name)]));
}
