import detectIndent from "detect-indent";
import type { Syntax } from "../../languages/syntax";
import { indentOf } from "../../lines";

/** One step of the text's indentation. Strings and the stars of block comments do not count. */
export function indentUnit(text: string, stringLines?: Set<number>): string | undefined {
  const lines = text.split("\n").filter((line, index) => !stringLines?.has(index) && !/^\s*\*/.test(line));
  const { type, amount, indent } = detectIndent(lines.join("\n"));
  return type === "tab" ? "\t" : amount > 1 ? indent : undefined;
}

export interface Layout {
  /** The indentation of the first line. */
  indent: string;
  unit: string;
  syntax?: Syntax;
}

/** Moves code to another depth and step. Lines inside a string are content, and stay as they are. */
export function reindent(code: string, { indent, unit, syntax }: Layout): string {
  const stringLines = syntax?.outline(code).stringLines;
  const base = widthOf(indentOf(code));
  const lines = code.split("\n").map((line, index) => ({
    line,
    isContent: stringLines?.has(index),
    depth: Math.max(0, widthOf(indentOf(line)) - base),
  }));
  const relative = lines.map(({ line, depth }) => " ".repeat(depth) + line.trimStart());
  const step = indentUnit(relative.join("\n"), stringLines)?.length ?? widthOf(unit);
  return lines
    .map(({ line, isContent, depth }) => {
      if (isContent) return line;
      if (!line.trim()) return "";
      if (!unit) return indent + line.slice(Math.min(indentOf(code).length, indentOf(line).length));
      return indent + unit.repeat(Math.floor(depth / step)) + " ".repeat(depth % step) + line.trimStart();
    })
    .join("\n");
}

export function trimBlankLines(code: string): string {
  return code.replace(/^(?:[ \t]*\n)+/, "").trimEnd();
}

function widthOf(whitespace: string): number {
  return whitespace.replaceAll("\t", "    ").length;
}
