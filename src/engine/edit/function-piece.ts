import type { Declaration } from "../../languages/outline-types";
import type { Block } from "./blocks";
import { fillFrame } from "./fill-frame";
import { type Frame, frameOf } from "./frame";
import { indentOf, reindent } from "./indent";
import type { Piece } from "./piece";
import { isDemo, isSound, peersIn, type Reading, readingOf } from "./reading";
import { namesOutside, type ParsedSite } from "./site";

const LEAVES_FUNCTION = /^\s*(return|yield)\b/m;
const DOES_SOMETHING = /[=(]|\b(return|yield|raise|throw|del)\b/;

/** The ways to read a block as the target function: by its name, under another name, or as its body alone. */
export function* functionPieces(site: ParsedSite, block: Block, others: Reading[]): Generator<Piece> {
  const frame = frameOf(site);
  if (!frame) return;
  const reading = readingOf(site, block.code);
  const named = namedIn(reading, frame.declaration);
  const loose = looseCode(reading);
  const isBody = LEAVES_FUNCTION.test(loose) || outdents(block.code);
  const declaration = named ?? (isBody ? undefined : renamedIn(site, reading, frame.declaration));
  if (declaration) {
    const piece = fillFrame(site, frame, { reading, declaration }, others);
    if (block.isCode || piece.isSound) yield { ...piece, isGuess: !named };
    if (!outdents(block.code)) return;
  }
  if (!block.isCode && !DOES_SOMETHING.test(loose)) return;
  if (!isBody && !loose.trim() && reading.outline.declarations.some(({ kind }) => kind !== "variable"))
    return;
  if (block.isCode && redefines(block.code, frame)) {
    // Too broken for the parser to find the function, but a repair can still start from it.
    yield {
      code: frame.above + reindent(block.code, site),
      imports: [],
      callee: site.target.callee,
      isSound: false,
    };
    return;
  }
  for (const whole of asFunctions(site, frame, block.code)) {
    const completed = readingOf(site, whole);
    const found = namedIn(completed, frame.declaration);
    const parses =
      found && isSound(completed, found) && (block.isCode || completed.outline.errors.length === 0);
    if (parses)
      yield {
        ...fillFrame(site, frame, { reading: completed, declaration: found }, others),
        isGuess: !isBody && !block.isCode,
      };
  }
  if (block.isCode) {
    const body = reindent(
      block.code.replace(/\n\S[\s\S]*/, (rest) => (outdents(block.code) ? "" : rest)),
      { ...site, indent: frame.bodyIndent },
    );
    yield {
      code: `${frame.head}\n${body}${frame.tail}`,
      imports: [],
      callee: site.target.callee,
      isSound: false,
    };
  }
}

function namedIn({ outline }: Reading, wanted: Declaration): Declaration | undefined {
  const matches = outline.declarations.filter(
    (one) => one.body && one.kind === "function" && one.name === wanted.name,
  );
  const written = matches.filter((one) => !one.isStub);
  const inPlace = written.filter((one) => one.parent?.name === wanted.parent?.name);
  const sameArity = inPlace.find((one) => one.parameters.length === wanted.parameters.length);
  return sameArity ?? inPlace[0] ?? written[0] ?? matches[0];
}

/** The new function that no other calls, and that takes as many parameters if any does. */
function renamedIn(site: ParsedSite, reading: Reading, wanted: Declaration): Declaration | undefined {
  const taken = namesOutside(site);
  const fresh = peersIn(site, reading).filter(
    (one) => one.kind === "function" && one.body && !taken.has(one.name) && !isDemo(one),
  );
  const roots = fresh.filter((one) => !fresh.some((other) => other.uses.has(one.name)));
  return roots.find((one) => one.parameters.length === wanted.parameters.length) ?? roots[0] ?? fresh[0];
}

/** What stands outside every function and type. */
function looseCode({ text, outline }: Reading): string {
  const covered = [...outline.declarations.filter(({ kind }) => kind !== "variable"), ...outline.imports];
  const ranges = [...covered.map(({ lines }) => lines), ...outline.comments];
  return text
    .split("\n")
    .filter((_, line) => !ranges.some(({ start, end }) => start <= line && line < end))
    .join("\n");
}

/** It starts inside a body and later returns to the margin, so it continues the prefill. */
function outdents(code: string): boolean {
  return indentOf(code).length > 1 && /\n\S/.test(code);
}

function redefines(code: string, { declaration }: Frame): boolean {
  const opening = code.split("\n").find((line) => line.includes(`${declaration.name}(`)) ?? "";
  return /^\s*(export |async |pub )*(def|function|func|fn) /.test(opening);
}

/** A body may come with or without its braces. */
function asFunctions(site: ParsedSite, frame: Frame, code: string): string[] {
  const { syntax, unit } = site;
  const signature = reindent(site.indent + frame.declaration.signature, { indent: "", unit, syntax });
  const body = indentOf(code).length > 1 ? code : reindent(code, { indent: unit, unit, syntax });
  if (syntax.language.blocks === "indentation") return [`${signature}\n${body}`];
  const opened = `${signature} {\n${body.replace(/^\s*\{[ \t]*\n/, "")}`;
  return [opened, `${opened}\n}`];
}
