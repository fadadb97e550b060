import { indentOf, type LineRange, overlaps } from "../lines";
import type { Definition, Module } from "./module";
import { withoutSecrets } from "./secrets";
import { estimateTokens } from "./words";

/** How to shorten a declaration. */
export interface View {
  tokens: number;
  /** How much a member's name has to do with the target. From `NAMED` up, it is asked for. */
  relevance(name: string): number;
  /** The target, which is never shown. */
  hidden: { module: Module; lines: LineRange };
}

export const MAX_LINE = 160;

/** The whole of a short function or variable, else its signature and the first sentence of its doc. */
export function describeValue(definition: Definition, wholeUpTo: number): string {
  const { module, lines, span, body, docstring } = definition;
  const indent = indentOf(module.lines[lines.start] ?? "");
  const rest = docstring ? module.text.slice(docstring.to, span.to) : "";
  const code = docstring
    ? module.text.slice(span.from, docstring.from).trimEnd() + rest
    : module.text.slice(span.from, span.to);
  const whole = code.replaceAll(`\n${indent}`, "\n").replace(/\n\s*(?=\n)/g, "");
  if (!definition.isStub && whole.length < 10 * wholeUpTo && estimateTokens(whole) <= wholeUpTo) return whole;
  const summary = summaryOf(definition);
  const comment = summary && `${module.language.lineComment} ${summary}\n`;
  return comment + (body ? signatureOf(definition) : oneLine(whole, MAX_LINE / 2));
}

export function labelOf({ kind, name, signature }: Definition): string {
  const keyword = /\b(class|struct|interface|enum|trait|record)\b/.exec(signature.split("{")[0] ?? "")?.[0];
  return `${(kind === "type" && keyword) || kind} ${name}`;
}

export function isHidden({ module, lines }: Definition, { hidden }: Pick<View, "hidden">): boolean {
  return module === hidden.module && overlaps(lines, hidden.lines);
}

export function signatureOf({ signature, module, body }: Definition): string {
  const plain = signature.replace(/^\s*(@(?!property|\w+method|cached_property)|#\[).*\n\s*/gm, "");
  const [, decorators = "", rest = ""] = /^((?:@.*\n\s*)*)([^]*)/.exec(plain) ?? [];
  const ending = module.language.blocks === "indentation" || rest.endsWith("=>") ? " ..." : ";";
  return decorators.replace(/\n\s*/g, "\n") + oneLine(rest, 2 * MAX_LINE) + (body ? ending : "");
}

function summaryOf({ module, docstring, docStart, lines }: Definition): string {
  const doc = docstring
    ? module.text.slice(docstring.from, docstring.to).replace(/^\w?["']+|["']+$/g, "")
    : module.lines
        .slice(docStart, lines.start)
        .join("\n")
        .replace(/^\s*(\/\*+|\*\/?|\/\/+|#+)|\*\/|<\/?summary>/gm, "");
  return oneLine(doc.trim().split(/(?<=\.)\s|\n\s*[\n@:]/)[0] ?? "", 100);
}

export function oneLine(text: string, length: number): string {
  const line = withoutSecrets(text.slice(0, 4000))
    .replace(/[ \t](#|\/\/) .*(?=\n)/g, "")
    .replace(/([([])\s*\n\s*|,?\s*\n\s*(?=[)\]])/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length).replace(/\w+$/, "")}...` : line;
}
