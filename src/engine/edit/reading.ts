import type { Declaration, Outline } from "../../languages/outline-types";
import { sliceLines } from "../../lines";
import { reindent } from "./indent";
import { classAt, type ParsedSite } from "./site";

/** A reply's code, parsed. */
export interface Reading {
  text: string;
  outline: Outline;
}

export interface Found {
  reading: Reading;
  declaration: Declaration;
}

const WRAPPER = "ReplyMembers";
const DEMO = /^(main|Main|demo|example|test|check|run_?(tests?|examples?))(?![a-z])/;

/** A method alone does not parse in most languages, so it is also tried inside a class. */
export function readingOf(site: ParsedSite, code: string): Reading {
  const { syntax, unit } = site;
  const text = reindent(code, { indent: "", unit, syntax });
  const plain = { text, outline: syntax.outline(text) };
  if (plain.outline.errors.length === 0 || syntax.language.blocks !== "braces" || !mayBeMember(site))
    return plain;

  const lines = text.split("\n");
  lines.splice(plain.outline.imports.at(-1)?.lines.end ?? 0, 0, `class ${WRAPPER} {`);
  const wrapped = `${lines.join("\n")}\n}`;
  const outline = syntax.outline(wrapped);
  const isBetter = outline.errors.length <= plain.outline.errors.length && outline.declarations.length > 1;
  return isBetter ? { text: wrapped, outline } : plain;
}

/** The declarations that could stand where the target does: those at the top, and the members of its class. */
export function peersIn(site: ParsedSite, { outline }: Reading): Declaration[] {
  const owner = classAt(site);
  const isContainer = (one: Declaration | undefined): boolean =>
    one?.kind === "type" &&
    !one.parent &&
    (one.name === WRAPPER || one.name === owner?.name || /^(Main|Program|Solution)$/.test(one.name));
  return outline.declarations.filter((one) => (one.parent ? isContainer(one.parent) : !isContainer(one)));
}

export function isDemo({ name, kind, parameters }: Declaration): boolean {
  return kind === "function" && DEMO.test(name) && (parameters.length === 0 || /^main$/i.test(name));
}

export function isSound({ outline }: Reading, { lines }: Declaration): boolean {
  return !outline.errors.some(({ line }) => line >= lines.start && line < lines.end);
}

export function codeOf({ text }: Reading, declaration: Declaration, withDoc = true): string {
  return sliceLines(text, {
    start: withDoc ? declaration.docStart : declaration.lines.start,
    end: declaration.lines.end,
  });
}

function mayBeMember(site: ParsedSite): boolean {
  // The last covers a method of an object literal, which has no class.
  return classAt(site) !== undefined || site.indent !== "";
}
