import type { Node } from "@vscode/tree-sitter-wasm";
import { COMMENTS, IDENTIFIERS, nodesOfType, STRINGS } from "./nodes";
import type { Syntax } from "./syntax";

export interface Token {
  text: string;
  line: number;
}

/** The code without its layout. Each node's end is a token too, so indentation that has a meaning counts. */
export function tokensOf(syntax: Syntax, code: string): Token[] {
  const tokens: Token[] = [];
  const visit = (node: Node | null): void => {
    if (!node) return;
    if (node.childCount === 0 || STRINGS.includes(node.type) || COMMENTS.includes(node.type)) {
      tokens.push({ text: node.text, line: node.startPosition.row });
    } else {
      node.children.forEach(visit);
      tokens.push({ text: "", line: tokens.at(-1)?.line ?? 0 });
    }
  };
  syntax.read(code, visit);
  return tokens;
}

export interface NameUse {
  name: string;
  from: number;
  /** A `label` names a member or a keyword argument. A `shorthand` is a label and a variable at once. */
  role: "variable" | "label" | "shorthand";
  /** For a keyword argument, the function that is called. */
  keywordOf?: string;
}

export function namesIn(syntax: Syntax, code: string): NameUse[] {
  return syntax.read(code, (root) =>
    nodesOfType(root, IDENTIFIERS).map((node) => ({
      name: node.text,
      from: node.startIndex,
      role: roleOf(node, code),
      keywordOf: keywordOf(node),
    })),
  );
}

function roleOf(node: Node, code: string): NameUse["role"] {
  if (node.type.startsWith("shorthand")) return "shorthand";
  const isMember = code[node.startIndex - 1] === "." && code[node.startIndex - 2] !== ".";
  return isMember || keywordOf(node) || /property|field/.test(node.type) ? "label" : "variable";
}

function keywordOf({ parent, startIndex }: Node): string | undefined {
  const isKeyword = parent?.type === "keyword_argument" && parent.startIndex === startIndex;
  return isKeyword ? parent.parent?.previousSibling?.text.replace(/.*\./s, "") : undefined;
}

const BINDING_FIELDS = ["name", "left", "pattern", "declarator", "alias", "parameter"];
const BINDING_LISTS = /parameters$|pattern(_list|_target)?$|^(typed_parameter|dotted_name)$/;

/** The names that the code binds itself: parameters, variables, loop targets, inner functions and imports. */
export function localNames(syntax: Syntax, code: string): Set<string> {
  return syntax.read(code, (root) => {
    const globals = nodesOfType(root, ["global_statement"]).flatMap((node) => node.text.match(/\w+/g) ?? []);
    const bound = nodesOfType(root, ["identifier"])
      .filter(isBinding)
      .map((node) => node.text);
    return new Set(bound.filter((name) => !globals.includes(name)));
  });
}

function isBinding(node: Node): boolean {
  const { parent } = node;
  // Only Python binds a name by assigning to it, and its node for that is `assignment`.
  if (
    !parent ||
    /operator|binary|argument|invocation|access|augmented|assignment_|scoped/.test(parent.type)
  ) {
    return parent?.type === "assignment_pattern";
  }
  if (parent.type === "expression_list") return isBinding(parent);
  return (
    BINDING_LISTS.test(parent.type) ||
    BINDING_FIELDS.some((field) => parent.childForFieldName(field)?.id === node.id)
  );
}
