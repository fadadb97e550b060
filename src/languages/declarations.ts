import type { Node } from "@vscode/tree-sitter-wasm";
import type { LineRange } from "../lines";
import { childrenOf, fieldText, type Language, type Parts } from "./language";
import { IDENTIFIERS, linesOf, nodesOfType } from "./nodes";
import type { Declaration, Parameter, Span } from "./outline-types";

const TODO = /\b(TODO|FIXME)\b|your code here/i;
/** What people return to keep the compiler quiet until they have written the body. */
const DUMMY_RETURN = /^return\s*(null|nil|None|undefined|false|False|0|-1|""|''|\[\]|\{\})?;?$/;

export function declarationsOf(
  language: Language,
  root: Node,
  text: string,
  comments: LineRange[],
): Declaration[] {
  const commentEndingAt = new Map(comments.map((comment) => [comment.end, comment]));
  const found: Declaration[] = [];
  for (const node of nodesOfType(root, Object.keys(language.declarations))) {
    let parent = found.at(-1);
    while (parent && parent.span.to <= node.startIndex) parent = parent.parent;
    const parts = partsOf(language, node);
    if (!parts?.name || (parts.kind === "variable" && parent && parent.kind !== "type")) continue;
    const declaration = describe(language, node, parts, text, parent);
    const comment = commentEndingAt.get(declaration.lines.start);
    if (comment && comment.start >= (parent?.lines.start ?? 0)) declaration.docStart = comment.start;
    found.push(declaration);
  }
  return found;
}

function partsOf(language: Language, node: Node): Parts | undefined {
  const own = language.partsOf ? language.partsOf(node) : {};
  const kind = language.declarations[node.type];
  if (!own || !kind) return undefined;
  return {
    kind,
    name: fieldText(node, "name") ?? "",
    body: node.childForFieldName("body"),
    parameters: node.childForFieldName("parameters"),
    ...own,
  };
}

function describe(
  language: Language,
  node: Node,
  parts: Parts,
  text: string,
  parent?: Declaration,
): Declaration {
  const [first, last] = extentOf(language, node);
  const body = parts.body ? bodySpan(language, node, parts.body, text) : undefined;
  const span = { from: first.startIndex, to: Math.max(last.endIndex, body?.to ?? 0) };
  const start = first.startPosition.row;
  const statements = parts.body ? childrenOf(parts.body).flatMap(unlisted) : [];
  const docstring =
    language.blocks === "indentation" && isString(statements[0]) ? statements.shift() : undefined;
  const declaration: Declaration = {
    kind: parts.kind,
    name: parts.name,
    parent,
    lines: { start, end: linesOf(last).end + text.slice(last.endIndex, span.to).split("\n").length - 1 },
    docStart: start,
    span,
    signature: text.slice(span.from, body?.from ?? span.to).trimEnd(),
    body,
    docstring: docstring && { from: docstring.startIndex, to: docstring.endIndex },
    parameters: parametersOf(language, parts.parameters),
    isStub: false,
    uses: new Set(nodesOfType(last, IDENTIFIERS).map((name) => text.slice(name.startIndex, name.endIndex))),
  };
  declaration.uses.delete(parts.name);
  if (parts.kind === "function" && body && /block|compound|body|arrow/.test(parts.body?.type ?? "")) {
    const marked = TODO.test(text.slice(body.from, body.to));
    declaration.isStub =
      statements.every(
        (one) => language.placeholder.test(one.text) || (marked && DUMMY_RETURN.test(one.text)),
      ) && !language.staysEmpty?.(declaration);
  }
  return declaration;
}

/** The first and last node of a declaration, with what wraps it and the attributes before it. */
function extentOf(language: Language, node: Node): [Node, Node] {
  let outer = node;
  for (let up = node.parent; up && language.wrappers.includes(up.type); up = up.parent) outer = up;
  let first = outer;
  while (first.previousSibling && /^(attribute_item|decorator)$/.test(first.previousSibling.type)) {
    first = first.previousSibling;
  }
  return [first, outer];
}

function bodySpan(language: Language, node: Node, body: Node, text: string): Span {
  if (language.blocks === "braces") {
    return {
      from: body.startIndex,
      to: body.type === "arrow_expression_clause" ? node.endIndex : body.endIndex,
    };
  }
  // The grammar leaves comments at either end of a block outside it.
  const colon = node.children.find((child) => child?.type === ":") ?? body;
  const depth = node.startPosition.column + 1;
  const trailing = new RegExp(`(?:[ \\t]*#.*)?(?:\\n[ \\t]{${depth},}#.*)*`, "y");
  const end = text.slice(0, node.endIndex).trimEnd().length;
  trailing.lastIndex = end;
  return { from: colon.endIndex, to: end + (trailing.exec(text)?.[0].length ?? 0) };
}

function parametersOf(language: Language, list: Node | null): Parameter[] {
  const nodes = list?.type === "identifier" ? [list] : childrenOf(list);
  return nodes.flatMap(
    (node) =>
      language.readParameter?.(node) ?? [
        { name: fieldText(node, "name") ?? node.text, type: fieldText(node, "type"), optional: false },
      ],
  );
}

function unlisted(node: Node): Node[] {
  return node.type === "statement_list" ? childrenOf(node) : [node];
}

function isString(statement: Node | undefined): boolean {
  return (
    statement?.type === "string" || (statement?.childCount === 1 && statement.firstChild?.type === "string")
  );
}
