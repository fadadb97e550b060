import { Fault } from "../../fault";
import { indentOf } from "../../lines";
import type { Draft } from "../run";
import { frameOf } from "./frame";
import { draftOf } from "./read-reply";
import { isParsed, type Site } from "./site";

/** The draft with example lines added to its doc comment, which is made if there is none. */
export function withDocumentedExamples(
  site: Site,
  draft: Draft,
  examples: (raw: boolean) => string[][],
): Draft {
  const frame = isParsed(site) ? frameOf(site) : undefined;
  const head = frame ? frame.above + frame.opening + frame.docstring : "";
  if (!frame || !draft.code.includes(head)) {
    throw new Fault("bad-input", "Select the whole function to have examples written into its doc comment.");
  }
  const lines = examples(/^\s*r/i.test(frame.docstring))
    .filter((example) => !example.every((line) => head.includes(line)))
    .flat();
  if (lines.length === 0)
    throw new Fault("bad-input", "The doc comment already holds every confirmed example.");
  const documented = frame.tail
    ? withBlockComment(frame.above, indentOf(frame.opening), lines) + frame.opening
    : frame.above + frame.opening + withDocstring(frame.docstring, frame.bodyIndent, lines);
  return draftOf(site, { ...draft, code: draft.code.replace(head, () => documented) });
}

function withDocstring(docstring: string, indent: string, lines: string[]): string {
  const [, prefix = "", quotes = '"""', text = ""] = /^\s*(\w*)("""|'''|"|')(.*)\2$/s.exec(docstring) ?? [];
  const fence = quotes.length === 3 ? quotes : '"""';
  const added = lines.map((line) => `\n${indent}${line}`).join("");
  return `\n${indent}${prefix}${fence}${text.trim() ? `${text.trimEnd()}\n` : ""}${added}\n${indent}${fence}`;
}

function withBlockComment(above: string, indent: string, lines: string[]): string {
  const marked = (marker: string): string => lines.map((line) => `${indent}${marker} ${line}\n`).join("");
  if (/\/\/[^\n]*\n$/.test(above) && !above.trimEnd().endsWith("*/")) return above + marked("//");
  const opened = above.trim()
    ? above.replace(/\s*\*\/\s*$/, "").replace(/^(\s*\/\*\*) +(?=[^\n]*$)/, `$1\n${indent} * `)
    : `${indent}/**`;
  return `${opened}\n${marked(" *")}${indent} */\n`;
}
