import type { Node } from "@vscode/tree-sitter-wasm";
import type { LineRange } from "../lines";
import { declarationsOf } from "./declarations";
import { childrenOf, type Language } from "./language";
import { COMMENTS, linesOf, nodesOfType, STRINGS } from "./nodes";
import type { Outline } from "./outline-types";

export function outlineOf(language: Language, root: Node, text: string): Outline {
  const lines = text.split("\n");
  const comments = commentRuns(root, lines);
  return {
    declarations: declarationsOf(language, root, text, comments),
    imports: childrenOf(root).flatMap((statement) =>
      language
        .readImports(statement)
        .map(({ node, ...found }) => ({ ...found, lines: linesOf(node ?? statement) })),
    ),
    comments,
    stringLines: stringLines(root),
    errors: errorsIn(root),
  };
}

function commentRuns(root: Node, lines: string[]): LineRange[] {
  const runs: (LineRange & { column: number })[] = [];
  for (const comment of nodesOfType(root, COMMENTS)) {
    const { row, column } = comment.startPosition;
    const after = comment.endPosition.column
      ? lines[comment.endPosition.row]?.slice(comment.endPosition.column)
      : "";
    if (lines[row]?.slice(0, column).trim() || after?.trim() || lines[row]?.startsWith("#!")) continue;
    const previous = runs.at(-1);
    if (previous?.end === row && previous.column === column) previous.end = linesOf(comment).end;
    else runs.push({ ...linesOf(comment), column });
  }
  return runs.map(({ start, end }) => ({ start, end }));
}

function stringLines(root: Node): Set<number> {
  const found = new Set<number>();
  for (const literal of nodesOfType(root, STRINGS)) {
    const last = literal.endPosition.row;
    for (let line = literal.startPosition.row + 1; line <= last; line++) found.add(line);
  }
  return found;
}

function errorsIn(node: Node): Outline["errors"] {
  const line = node.startPosition.row;
  if (node.isMissing) return [{ line, message: `Syntax error: expected ${node.type}` }];
  if (node.isError)
    return [{ line, message: `Syntax error near: ${node.text.split("\n")[0]?.slice(0, 60)}` }];
  if (!node.hasError) return [];
  const inner = node.children.flatMap((child) => (child ? errorsIn(child) : []));
  // A missing token that the grammar hides, such as a line end, has no node of its own.
  return inner.length > 0 ? inner : [{ line, message: "Syntax error" }];
}
