import { createHash } from "node:crypto";
import { tokensOf } from "../../languages/tokens";
import type { Reply } from "../ports/model";
import type { Draft } from "../run";
import { type Block, blocksOf, isProse } from "./blocks";
import { commentPieces } from "./comment-piece";
import { functionPieces } from "./function-piece";
import { neededImports } from "./imports";
import { loosePieces } from "./loose-piece";
import type { Piece, Rejection } from "./piece";
import { readingOf } from "./reading";
import { isParsed, type Site } from "./site";

const PLACEHOLDER =
  /^\s*(#|\/\/|\/\*|--)\s*(\.\.\.|…|\(?(the )?(rest of|remaining|existing|previous|other) (the |your )?(\w+ )?(code|function|logic|implementation|methods?)|.*\b((remains?|stays?|is|are|code) (unchanged|the same)|same as before)\b|(your|implementation|add your) .*\bhere\b)/i;
const STARTS_CODE =
  /^\s*(import|from|def|async|class|function|const|let|var|export|func|fn|pub|use|public|static|#include)\b/;
const MOST_CUTS = 12;

/** Turns whatever a model sent into the lines that replace the target. */
export function readReply(site: Site, reply: Pick<Reply, "text" | "cutOff">): Draft | Rejection {
  if (reply.cutOff) return { rejected: "The reply was cut off before the code ended." };
  const piece = bestPiece(site, reply.text);
  if ("rejected" in piece) return piece;
  const earlier = (site.revised?.imports ?? []).flatMap((text) => site.syntax?.outline(text).imports ?? []);
  const imports = isParsed(site) ? neededImports(site, piece.code, [...piece.imports, ...earlier]) : [];
  return draftOf(site, { code: piece.code, imports, callee: piece.callee });
}

export function draftOf(site: Site, draft: Omit<Draft, "fingerprint">): Draft {
  const tokens = site.syntax ? tokensOf(site.syntax, draft.code).map(({ text }) => text) : [draft.code];
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([tokens, draft.imports.toSorted()]))
    .digest("hex");
  return { ...draft, fingerprint: fingerprint.slice(0, 16) };
}

/** The first sound piece that is surely the target, else a sound guess, else one that needs repair. */
export function bestPiece(site: Site, reply: string): Piece | Rejection {
  let guess: Piece | undefined;
  let broken: Piece | undefined;
  let rejection: Rejection | undefined;
  for (const piece of piecesOf(site, reply)) {
    if ("rejected" in piece) rejection ??= piece;
    else if (isUnwritten(site, piece))
      rejection ??= { rejected: "The reply has a placeholder where code belongs." };
    else if (!piece.isSound) broken ??= hasProse(site, piece) ? undefined : piece;
    else if (piece.isGuess) guess ??= piece;
    else return piece;
  }
  return guess ?? rejection ?? broken ?? { rejected: "The reply holds no code." };
}

function* piecesOf(site: Site, reply: string): Generator<Piece | Rejection> {
  const blocks = blocksOf(reply, site.syntax?.language.fence ?? "");
  if (!isParsed(site)) {
    for (const block of blocks) yield* loosePieces(site, block);
    return;
  }
  const { kind } = site.target;
  // Imports and helpers may stand in blocks of their own, or only in the draft that this reply revises.
  const sources = [
    ...blocks.filter(({ isCode }) => isCode).map(({ code }) => code),
    site.revised?.code ?? "",
  ];
  const others = sources.map((code) => readingOf(site, code));
  for (const block of [...blocks, ...blocks.flatMap(cutsOf)]) {
    if (kind === "stub" || kind === "function") yield* functionPieces(site, block, others);
    else if (kind === "comment") yield* commentPieces(site, block, others);
    else yield* loosePieces(site, block);
  }
}

/** Prose around unfenced code can derail the parser, so try the code up to each line at the margin. */
function cutsOf({ code }: Block): Block[] {
  const lines = code.split("\n");
  const start = Math.max(
    0,
    lines.findIndex((line) => STARTS_CODE.test(line)),
    lines.findIndex((line) => line.trim() && !isProse(line)),
  );
  const ends = lines.flatMap((line, index) => (index > start && /^[^\s})\]]/.test(line) ? [index] : []));
  return [...ends.slice(0, MOST_CUTS), lines.length]
    .reverse()
    .map((end) => ({ code: lines.slice(start, end).join("\n").trimEnd(), isCode: false }));
}

function isUnwritten(site: Site, { code, callee }: Piece): boolean {
  if (code.split("\n").some((line) => PLACEHOLDER.test(line) && !site.code.includes(line.trim())))
    return true;
  if (!isParsed(site) || site.target.kind === "code" || site.target.kind === "statements") return false;
  const functions = readingOf(site, code).outline.declarations.filter(({ name }) => name === callee?.name);
  return functions.length > 0 && functions.every(({ isStub }) => isStub);
}

/** Code that does not parse is kept for repair, but not when the trouble is the model's own talk. */
function hasProse(site: Site, { code }: Piece): boolean {
  return code
    .split("\n")
    .some((line) => (isProse(line) || /```|<\/?think>/.test(line)) && !site.code.includes(line.trim()));
}
