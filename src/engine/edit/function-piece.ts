import type { Declaration } from "../../languages/outline-types";
import { type Block, isIndented } from "./blocks";
import { fillFrame } from "./fill-frame";
import { type Frame, frameOf } from "./frame";
import { reindent } from "./indent";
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
  const loose = looseCode(reading);
  const isBody = LEAVES_FUNCTION.test(loose) || outdents(block.code);
  const named = namedIn(reading, frame.declaration);
  const declaration = named ?? (isBody ? undefined : renamedIn(site, reading, frame.declaration));
  if (declaration) {
    const piece = fillFrame(site, frame, { reading, declaration }, others);
    if (block.isCode || piece.isSound) yield { ...piece, isGuess: !named };
    return;
  }
  const onlyDeclares = !loose.trim() && reading.outline.declarations.some(({ kind }) => kind !== "variable");
  if (onlyDeclares || !(block.isCode || DOES_SOMETHING.test(loose))) return;
  for (const piece of bodyPieces(site, frame, withoutOpening(block.code, frame), others)) {
    if (block.isCode || piece.isSound) yield { ...piece, isGuess: !isBody && !block.isCode };
  }
}

/** Code as the function's body, with or without its braces, and last as it is, for repair. */
function* bodyPieces(site: ParsedSite, frame: Frame, code: string, others: Reading[]): Generator<Piece> {
  const { syntax, unit } = site;
  const signature = reindent(site.indent + frame.declaration.signature, { indent: "", unit, syntax });
  const body = isIndented(code) ? code : reindent(code, { indent: unit, unit, syntax });
  const opened = `${signature} {\n${body.replace(/^\s*\{[ \t]*\n/, "")}`;
  for (const whole of frame.tail ? [opened, `${opened}\n}`] : [`${signature}\n${body}`]) {
    const reading = readingOf(site, whole);
    const declaration = namedIn(reading, frame.declaration);
    if (declaration && isSound(reading, declaration))
      yield fillFrame(site, frame, { reading, declaration }, others);
  }
  const statements = reindent(body.replace(/\n\S.*/s, ""), { ...site, indent: frame.bodyIndent });
  yield {
    code: `${frame.head}\n${statements}${frame.tail}`,
    imports: [],
    callee: site.target.callee,
    isSound: false,
  };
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
  return isIndented(code) && /\n\S/.test(code);
}

/** Where a signature is too broken for the parser, what follows it can still serve as the body. */
function withoutOpening(code: string, { declaration }: Frame): string {
  const lines = code.split("\n");
  const opening = lines.findIndex(
    (line) =>
      /^(export |async |pub )*(def|function|func|fn) /.test(line) && line.includes(`${declaration.name}(`),
  );
  return lines.slice(opening + 1).join("\n");
}
