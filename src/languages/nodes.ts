import type { Node } from "@vscode/tree-sitter-wasm";
import type { LineRange } from "../lines";

export const COMMENTS = ["comment", "line_comment", "block_comment"];

export const STRINGS = [
  "string",
  "template_string",
  "string_literal",
  "raw_string_literal",
  "interpreted_string_literal",
  "verbatim_string_literal",
];

export const IDENTIFIERS = [
  "identifier",
  "type_identifier",
  "field_identifier",
  "property_identifier",
  "private_property_identifier",
  "shorthand_property_identifier",
  "package_identifier",
];

export function nodesOfType(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).filter((node) => node !== null);
}

export function linesOf(node: Node): LineRange {
  const { row, column } = node.endPosition;
  const start = node.startPosition.row;
  // Some grammars count the line end as part of a comment or a directive.
  return { start, end: column === 0 && row > start ? row : row + 1 };
}
