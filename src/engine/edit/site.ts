import { languageNamed } from "../../languages";
import type { Declaration, Outline } from "../../languages/outline-types";
import { loadSyntax, type Syntax } from "../../languages/syntax";
import { applyEdits, contains, indentOf, overlaps, sliceLines } from "../../lines";
import type { Source } from "../ports/project";
import type { Draft, Run, Target } from "../run";
import { enclosing } from "../target";
import { indentUnit } from "./indent";

/** The place that a reply must fit into. */
export interface Site {
  text: string;
  target: Target;
  /** The target's own lines. */
  code: string;
  /** The indentation of the target's first line, and the file's step, which is empty where nothing tells. */
  indent: string;
  unit: string;
  /** The instruction and the feedback, which alone may change a signature or a comment. */
  words: string;
  /** What the function is called: by the user, or else by the first draft, so that drafts can be compared. */
  name?: string;
  /** The draft that the reply revises. */
  revised?: Draft;
  syntax?: Syntax;
  outline?: Outline;
}

export type ParsedSite = Site & { syntax: Syntax; outline: Outline };

export async function syntaxOf(source: Source): Promise<Syntax | undefined> {
  const language = languageNamed(source.language);
  return language && loadSyntax(language);
}

export async function siteOf(
  run: Pick<Run, "source" | "target" | "instruction" | "feedback" | "iterations">,
  revised?: Draft,
): Promise<Site> {
  const { text } = run.source;
  const syntax = await syntaxOf(run.source);
  const outline = syntax?.outline(text);
  const code = sliceLines(text, run.target.lines);
  return {
    text,
    target: run.target,
    code,
    indent: indentOf(code),
    unit: indentUnit(text, outline?.stringLines) ?? syntax?.language.indent ?? "",
    words: [run.instruction, ...run.feedback].join("\n").trim(),
    name: (run.target.callee ?? run.iterations.find(({ draft }) => draft?.callee)?.draft?.callee)?.name,
    revised,
    syntax,
    outline,
  };
}

export function isParsed(site: Site): site is ParsedSite {
  return site.syntax !== undefined && site.outline !== undefined;
}

/** The function that a `stub` or `function` target is, or that another target lies in. */
export function functionAt({ outline, target }: ParsedSite): Declaration | undefined {
  const own = outline.declarations.find(
    (one) => one.body && one.name === target.callee?.name && contains(target.lines, one.lines),
  );
  return own ?? enclosing(outline, target.lines, "function", (one) => one.lines);
}

/** The class that the target is directly in. */
export function classAt({ outline, target }: ParsedSite): Declaration | undefined {
  const parent = outline.declarations.findLast(
    (one) => contains(one.lines, target.lines) && !contains(target.lines, one.lines),
  );
  return parent?.kind === "type" ? parent : undefined;
}

/** The names that are already in the target's scope, which a reply may restate but never replace. */
export function namesOutside({ outline, target }: ParsedSite): Set<string> {
  const declared = outline.declarations.filter(
    (one) =>
      !overlaps(one.lines, target.lines) || (one.kind === "type" && !contains(target.lines, one.lines)),
  );
  return new Set([
    ...declared
      .filter(({ parent }) => !parent || contains(parent.lines, target.lines))
      .map(({ name }) => name),
    ...outline.imports
      .filter((one) => !overlaps(one.lines, target.lines))
      .flatMap((one) => one.bindings.map(({ local }) => local)),
  ]);
}

export function textWithCode(site: Site, code: string): string {
  return applyEdits(site.text, [{ ...site.target.lines, lines: code.split("\n") }]);
}
