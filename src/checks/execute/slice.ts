import type { Node } from "@vscode/tree-sitter-wasm";
import { LRUCache } from "lru-cache";
import { childrenOf } from "../../languages/language";
import { linesOf } from "../../languages/nodes";
import type { Syntax } from "../../languages/syntax";
import type { LineRange } from "../../lines";
import { type Names, namesOf } from "./names";

/** A top-level statement. */
export interface Statement extends Names {
  text: string;
  lines: LineRange;
}

/** Imports whose effect no name shows. */
const ALWAYS = /^from __future__ |^from \S+ import \*|^["']use strict|^import ["'](?!.*\.\w*css["'])/;
const MAIN_GUARD = /^if\b.*(__name__\s*==|require\.main|import\.meta|module\.parent)/;
const DEFINITION = /^(@|(export |default |declare |abstract |async )*(def|class|function)\b)/;
const COMMONJS_EXPORT = /^(?:module\.)?exports(?:\.(\w+) *=| *= *(?:async )?function\*? (\w+))/;

const sized = { maxSize: 4e6, sizeCalculation: (_: unknown, key: string) => key.length };
const files = new LRUCache<string, Statement[]>(sized);
const facts = new LRUCache<string, Names>(sized);

export function statementsOf(syntax: Syntax, text: string): Statement[] {
  const { id } = syntax.language;
  const known = files.get(`${id} ${text}`);
  if (known) return known;
  const statements = syntax.read(text, (root) => {
    const groups: [Node, ...Node[]][] = [];
    for (const node of childrenOf(root).filter(({ type }) => type !== "hash_bang_line")) {
      // In Python, what does not start a line of its own belongs to the statement before.
      const previous = id === "python" && node.startPosition.column > 0 && groups.at(-1);
      if (previous) previous.push(node);
      else groups.push([node]);
    }
    return groups.map(([first, ...rest]) => {
      const last = rest.at(-1) ?? first;
      const own = text.slice(first.startIndex, last.endIndex);
      const names =
        facts.get(`${id} ${own}`) ?? rest.reduce((all, node) => namesOf(node, all), namesOf(first));
      const exported = COMMONJS_EXPORT.exec(own);
      if (exported) names.binds.add(exported[1] ?? exported[2] ?? "");
      facts.set(`${id} ${own}`, names);
      return { ...names, text: own, lines: { start: first.startPosition.row, end: linesOf(last).end } };
    });
  });
  files.set(`${id} ${text}`, statements);
  return statements;
}

/**
 * The statements that make or fill the `wanted` names, and so on for what those read. The rest is the file's
 * top-level work, and so is a statement that only tries out `target`.
 */
export function slice(statements: Statement[], wanted: Iterable<string>, target: string): Statement[] {
  const runnable = statements.filter(({ text }) => !MAIN_GUARD.test(text));
  const binders = indexBy(runnable, ({ binds }) => binds);
  const called = ({ reads }: Statement): Statement[] => [...reads].flatMap((name) => binders.get(name) ?? []);
  const usesTarget = (statement: Statement): boolean =>
    !statement.changes.has(target) &&
    (statement.reads.has(target) || called(statement).some(({ later }) => later.reads.has(target)));
  const changers = indexBy(
    runnable.filter((one) => DEFINITION.test(one.text) || one.binds.size > 0 || !usesTarget(one)),
    (one) => [
      ...one.changes,
      // A decorator or a call can fill a registry. A callback can be run at once.
      ...(DEFINITION.test(one.text) || one.binds.size > 0 ? [] : one.later.changes),
      ...(one.reads.has("main") ? [] : called(one).flatMap(({ later }) => [...later.changes])),
    ],
  );

  const needed = new Set(wanted);
  const kept = new Set(runnable.filter(({ text }) => ALWAYS.test(text)));
  for (const name of needed) {
    const makers = binders.get(name) ?? [];
    for (const statement of makers.length > 0 ? [...makers, ...(changers.get(name) ?? [])] : []) {
      if (kept.has(statement)) continue;
      kept.add(statement);
      for (const read of [...statement.reads, ...statement.later.reads]) needed.add(read);
    }
  }
  return statements.filter((statement) => kept.has(statement));
}

/** All that another module could import. */
export function wholeSlice(statements: Statement[], wanted: Iterable<string>, target: string): Statement[] {
  const exports = statements.filter(({ text }) => /^(export\b|(module\.)?exports\b)/.test(text));
  const names = [...statements.flatMap(({ binds }) => [...binds]), ...wanted];
  const kept = new Set([...slice(statements, names, target), ...exports]);
  return statements.filter((statement) => kept.has(statement));
}

/** The statements alone, each on the line where it was. */
export function textOf(statements: Statement[], separator = ""): string {
  let line = 0;
  return statements
    .map(({ text, lines }) => {
      const gap = "\n".repeat(lines.start - line);
      line = lines.start + text.split("\n").length - 1;
      return gap + text;
    })
    .join(separator);
}

function indexBy(
  statements: Statement[],
  keys: (one: Statement) => Iterable<string>,
): Map<string, Statement[]> {
  const index = new Map<string, Statement[]>();
  for (const statement of statements) {
    for (const key of keys(statement)) {
      if (!index.get(key)?.push(statement)) index.set(key, [statement]);
    }
  }
  return index;
}
