import type { Declaration } from "../../languages/outline-types";
import { contains, indentOf, sliceLines } from "../../lines";
import { functionAt, type ParsedSite, textWithCode } from "./site";

/** The user's own text around a function's body, which a draft keeps. */
export interface Frame {
  declaration: Declaration;
  /** The doc comment above, and whatever else precedes the signature. Ends at the start of its line. */
  above: string;
  /** From the signature's line to the opening of the body. */
  opening: string;
  /** With the line break before it. */
  docstring: string;
  /** The comments that the user left in a stub's body, each with the line break before it. */
  notes: string;
  /** All four of the above. */
  head: string;
  tail: string;
  bodyIndent: string;
}

const FILLER =
  /^\W*((TODO|FIXME)\W*)?((implement|write|fill)( (me|this|it|in))*( function| method)?|(your )?code (goes )?here)?\W*$/i;

/** A revision keeps the frame of the draft that it revises, which the user may have edited. */
export function frameOf(site: ParsedSite): Frame | undefined {
  const original = functionAt(site);
  const notes = original?.isStub ? notesIn(site, original) : "";
  if (!site.revised) return original && frameAround(site, original, notes);

  const text = textWithCode(site, site.revised.code);
  const { start } = site.target.lines;
  const lines = { start, end: start + site.revised.code.split("\n").length };
  const target = { ...site.target, lines, callee: site.revised.callee };
  const revised = { ...site, text, target, outline: site.syntax.outline(text) };
  const declaration = functionAt(revised);
  const isUsable =
    declaration &&
    contains(lines, declaration.lines) &&
    revised.outline.errors.length <= site.outline.errors.length;
  return isUsable ? frameAround(revised, declaration, notes) : frameOf({ ...site, revised: undefined });
}

function frameAround(site: ParsedSite, declaration: Declaration, notes: string): Frame | undefined {
  const { text, unit, syntax } = site;
  const { body, docstring, lines } = declaration;
  if (!body) return undefined;
  const lineStart = text.lastIndexOf("\n", declaration.span.from - 1) + 1;
  const first = site.revised ? declaration.docStart : site.target.lines.start;
  const above = first < lines.start ? `${sliceLines(text, { start: first, end: lines.start })}\n` : "";
  const inner = text.slice(body.from, body.to);
  const ownIndent = /\n([ \t]+)[^\s}]/.exec(inner)?.[1] ?? "";
  const indent = indentOf(text.slice(lineStart));
  const bodyIndent = ownIndent.length > indent.length ? ownIndent : indent + unit;
  const remark = /^\{?([ \t]*(?:#|\/\/).*)/.exec(inner)?.[1] ?? "";

  const hasBraces = syntax.language.blocks === "braces";
  const opening =
    text.slice(lineStart, body.from) + (hasBraces ? "{" : "") + (FILLER.test(remark) ? "" : remark);
  const doc = docstring ? `\n${bodyIndent}${text.slice(docstring.from, docstring.to)}` : "";
  const lineEnd = text.indexOf("\n", body.to);
  const tail = hasBraces ? `\n${indent}}${text.slice(body.to, lineEnd < 0 ? undefined : lineEnd)}` : "";
  return {
    declaration,
    above,
    opening,
    docstring: doc,
    notes,
    head: above + opening + doc + notes,
    tail,
    bodyIndent,
  };
}

function notesIn({ text, outline }: ParsedSite, stub: Declaration): string {
  return outline.comments
    .filter((comment) => contains(stub.lines, comment))
    .filter((comment) => !stub.signature.includes(sliceLines(text, comment)))
    .flatMap((comment) => (FILLER.test(sliceLines(text, comment)) ? [] : `\n${sliceLines(text, comment)}`))
    .join("");
}
