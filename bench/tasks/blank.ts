import type { Callee } from "../../src/engine/ports/checks";
import type { Declaration } from "../../src/languages/outline-types";
import { type LineRange, sliceLines } from "../../src/lines";
import { outlineIn, PLACEHOLDER, type TaskLanguage } from "./task";

/** A file with the body of one function taken out. */
export interface Blank {
  text: string;
  selection: LineRange;
  callee: Callee;
  body: string;
}

/** One blank for each documented function or method in a file, nested functions and constructors aside. */
export async function blanksOf(language: TaskLanguage, text: string): Promise<Blank[]> {
  const { declarations } = await outlineIn(language, text);
  const isDocumented = ({ docstring, docStart, lines }: Declaration): boolean =>
    language === "python"
      ? !!docstring
      : sliceLines(text, { start: docStart, end: lines.start }).includes("/**");
  return declarations
    .filter(({ kind, name }) => kind === "function" && name !== "constructor" && name !== "__init__")
    .filter(({ parent, isStub }) => !isStub && (!parent || (parent.kind === "type" && !parent.parent)))
    .filter(isDocumented)
    .flatMap((declaration) => blank(language, text, declaration) ?? []);
}

function blank(language: TaskLanguage, text: string, declaration: Declaration): Blank | undefined {
  const { name, parent, lines, docStart, body, docstring } = declaration;
  const isPython = language === "python";
  if (!body || (!isPython && text[body.from] !== "{")) return undefined;
  const [from, to] = isPython ? [docstring?.to ?? body.from, body.to] : [body.from + 1, body.to - 1];
  const margin = /^[ \t]*/.exec(sliceLines(text, lines))?.[0] ?? "";
  const stub = isPython
    ? `\n${margin}    ${PLACEHOLDER.python}`
    : `\n${margin}  ${PLACEHOLDER[language]}\n${margin}`;
  const upToEnd = text.slice(0, from) + stub;
  return {
    text: upToEnd + text.slice(to),
    selection: { start: isPython ? lines.start : docStart, end: upToEnd.split("\n").length },
    callee: { name, owner: parent?.name },
    body: text.slice(from, to),
  };
}
