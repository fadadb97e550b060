import type { Node } from "@vscode/tree-sitter-wasm";
import { childrenOf } from "../../languages/language";

/** What a piece of an example does with names. */
export interface Code {
  isExpression: boolean;
  isImport: boolean;
  /** Names that it gives a value, a lambda's parameters included. */
  binds: Set<string>;
  /** Those of `binds` that outlive it. */
  defines: Set<string>;
  /** Names that it reads. */
  reads: Set<string>;
  /** Those of `reads` that stand as values by themselves: neither called nor followed by a dot. */
  variables: Set<string>;
}

const ASSIGNMENT = /assignment(_expression)?$/;
const IMPORT = /^import_(from_)?statement$/;
const BINDERS = /pattern|parameter|^import_|^aliased_import$|^namespace_import$|^dotted_name$/;
const BINDING_FIELDS: Record<string, string> = {
  assignment: "left",
  assignment_expression: "left",
  for_statement: "left",
  for_in_statement: "left",
  for_in_clause: "left",
  variable_declarator: "name",
  arrow_function: "parameter",
  function_definition: "name",
  function_declaration: "name",
  class_definition: "name",
  class_declaration: "name",
};

export function codeOf(root: Node): Code | undefined {
  const statements = childrenOf(root);
  const [first] = statements;
  if (root.hasError || !first) return undefined;
  const code: Code = {
    isExpression:
      statements.length === 1 &&
      first.type === "expression_statement" &&
      !ASSIGNMENT.test(first.firstNamedChild?.type ?? ""),
    isImport: IMPORT.test(first.type) || /=\s*require\(/.test(first.text),
    binds: new Set(),
    defines: new Set(),
    reads: new Set(),
    variables: new Set(),
  };
  const types = ["identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"];
  for (const node of root.descendantsOfType(types)) {
    const parent = node?.parent;
    if (!node || !parent) continue;
    const fills = (field = ""): boolean => parent.childForFieldName(field)?.id === node.id;
    if (BINDERS.test(parent.type) || fills(BINDING_FIELDS[parent.type])) {
      code.binds.add(node.text);
      if (!isLocal(fills("name") ? parent : node)) code.defines.add(node.text);
    } else if (!fills("attribute") && !fills("name")) {
      code.reads.add(node.text);
      if (!["function", "constructor", "object"].some(fills)) code.variables.add(node.text);
    }
  }
  return code;
}

function isLocal({ parent }: Node): boolean {
  return parent !== null && (/function|lambda|method|for_in_clause/.test(parent.type) || isLocal(parent));
}
