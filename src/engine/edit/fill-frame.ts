import { parametersOf } from "../../languages/callee";
import type { Declaration } from "../../languages/outline-types";
import { sliceLines } from "../../lines";
import type { Frame } from "./frame";
import { goesInside, helpersOf, withHelpers } from "./helpers";
import { reindent, trimBlankLines } from "./indent";
import type { Piece } from "./piece";
import { codeOf, type Found, isSound, type Reading } from "./reading";
import { rename } from "./rename";
import type { ParsedSite } from "./site";

const ABOUT_SIGNATURE =
  /\b(signature|param(eter)?s?|arg(ument)?s?|rename|types?|typed|annotat\w*|async|default|static|private|public|export|generic|decorator)\b/i;
const ABOUT_COMMENT = /\b(doc\w*|jsdoc|javadoc|comments?)\b/i;

/** The model's body in the user's frame, unless the user's words ask for another frame. */
export function fillFrame(site: ParsedSite, frame: Frame, written: Found, others: Reading[]): Piece {
  const own = frame.declaration;
  const takesSignature = changesSignature(site, own, written.declaration);
  const name =
    mentions(site.words, written.declaration.name) && takesSignature ? written.declaration.name : own.name;
  const main = aligned(site, written, name, takesSignature ? undefined : own);
  const { reading, declaration } = main;

  const helpers = helpersOf(site, [main], [reading, ...others]);
  const body = bodyOf(site, main, frame.notes);
  const inner = helpers.filter((helper) => goesInside(site, helper, body));
  const statements = [...inner.map((helper) => codeOf(helper.reading, helper.declaration)), body]
    .map((code) => reindent(code, { ...site, indent: frame.bodyIndent }))
    .join("\n\n");

  const rewritten = ABOUT_COMMENT.test(site.words) ? commentsOf(site, main, frame) : undefined;
  const opening = takesSignature
    ? reindent(
        reading.text.slice(reading.text.lastIndexOf("\n", declaration.span.from) + 1, declaration.body?.from),
        site,
      ) + (frame.tail ? "{" : "")
    : frame.opening;
  const head =
    (rewritten?.above || frame.above) + opening + (rewritten?.docstring || frame.docstring) + frame.notes;
  return {
    code: withHelpers(
      site,
      `${head}\n${statements}${frame.tail}`,
      helpers.filter((one) => !inner.includes(one)),
    ),
    imports: [reading, ...others].flatMap(({ outline }) => outline.imports),
    callee: { ...site.target.callee, name },
    isSound: isSound(reading, declaration),
  };
}

/** Whether the words may ask for another signature or comment, which a prefill would rule out. */
export function mayChangeFrame(words: string): boolean {
  return (
    ABOUT_SIGNATURE.test(words) || ABOUT_COMMENT.test(words) || /\b(add|accept|take|option|flag)/i.test(words)
  );
}

function changesSignature({ words }: ParsedSite, own: Declaration, written: Declaration): boolean {
  if (ABOUT_SIGNATURE.test(words)) return true;
  const known = new Set(own.parameters.map(({ name }) => name));
  const isExtended = written.parameters.length > own.parameters.length;
  return (
    words !== "" &&
    (isExtended || written.parameters.some(({ name }) => !known.has(name) && mentions(words, `\`${name}\``)))
  );
}

/** The reply with the user's names for the function and, by position, its parameters. */
function aligned(site: ParsedSite, written: Found, name: string, signature?: Declaration): Found {
  const { reading, declaration } = written;
  const [theirs = [], ours = []] = [declaration, signature ?? declaration].map((one) =>
    parametersOf(one).map(({ name }) => name),
  );
  const renames = new Map<string, string>();
  theirs.forEach((parameter, index) => {
    const wanted = ours[index];
    const isNew = !ours.includes(parameter) && wanted !== undefined && !theirs.includes(wanted);
    if (isNew && /^[\p{L}\d_$]+$/u.test(parameter + wanted)) renames.set(parameter, wanted);
  });
  if (renames.size === 0 && declaration.name === name) return written;

  const local = rename(site.syntax, reading.text, renames, declaration);
  const text = rename(site.syntax, local, new Map([[declaration.name, name]]));
  const outline = site.syntax.outline(text);
  const renamed = outline.declarations[reading.outline.declarations.indexOf(declaration)];
  return renamed ? { reading: { text, outline }, declaration: renamed } : written;
}

/** The statements alone, without the docstring and the user's notes that the model copied. */
function bodyOf({ syntax }: ParsedSite, { reading, declaration }: Found, notes: string): string {
  const { body = declaration.span, docstring } = declaration;
  let inner = reading.text.slice(docstring?.to ?? body.from, body.to);
  if (syntax.language.blocks === "braces") {
    inner = inner.startsWith("{")
      ? inner.slice(1).replace(/\}$/, "")
      : `return ${inner.replace(/^=>\s*|;$/g, "")};`;
  }
  const copied = new Set(notes.split("\n").map((line) => line.trim()));
  const [first = "", ...rest] = inner.split("\n");
  // What follows the opening on its line has no indentation of its own.
  const lines = first.trim()
    ? [(/^\s*(?=\S)/.exec(rest.find((line) => line.trim()) ?? "")?.[0] ?? "") + first.trim(), ...rest]
    : rest;
  return trimBlankLines(lines.filter((line) => !line.trim() || !copied.has(line.trim())).join("\n"));
}

function commentsOf(
  site: ParsedSite,
  { reading, declaration }: Found,
  frame: Frame,
): Pick<Frame, "above" | "docstring"> {
  const { docStart, lines, docstring } = declaration;
  const above = sliceLines(reading.text, { start: docStart, end: lines.start });
  const doc =
    docstring && reading.text.slice(reading.text.lastIndexOf("\n", docstring.from) + 1, docstring.to);
  return {
    above: above && `${reindent(above, site)}\n`,
    docstring: doc ? `\n${reindent(doc, { indent: frame.bodyIndent, unit: site.unit })}` : "",
  };
}

function mentions(words: string, name: string): boolean {
  return words.split(/[^\p{L}\d_$`]+/u).some((word) => word === name || word === `\`${name}\``);
}
