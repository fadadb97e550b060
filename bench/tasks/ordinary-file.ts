import { draw, shuffle } from "../seeded";
import type { Exercise } from "./sets";

export interface Surroundings {
  above: string;
  below: string;
}

const MIN_LINES = 200;
const MAX_LINES = 2000;
/** Two doc comments that share more of their words than this describe much the same function. */
const MAX_SHARED_WORDS = 0.3;
const IMPORT = /^(?:from \S+ )?import .*\n/gm;

/** Other tasks' solved functions, to a seeded size, with the stub at a seeded place among them. */
export function ordinaryFile(exercise: Exercise, solved: Exercise[], seed: number): Surroundings {
  const size = MIN_LINES + draw(seed, `size ${exercise.id}`) * (MAX_LINES - MIN_LINES);
  const functions = neighbours(exercise, shuffle(solved, seed, exercise.id), size);
  const imports = new Set([exercise.above, ...functions].flatMap((text) => text.match(IMPORT) ?? []));
  const gap = exercise.language === "python" ? "\n\n\n" : "\n\n";
  const blocks = functions.map((text) => text.replace(IMPORT, "").trim());
  const place = Math.floor(draw(seed, `place ${exercise.id}`) * (blocks.length + 1));
  const above = [[...imports].sort().join(""), ...blocks.slice(0, place), exercise.above.replace(IMPORT, "")];
  return {
    above: above.map((text) => text.trim() && text.trim() + gap).join(""),
    below: blocks
      .slice(place)
      .map((text) => `${gap.slice(1)}${text}\n`)
      .join(""),
  };
}

function neighbours(exercise: Exercise, solved: Exercise[], size: number): string[] {
  const taken = new Set(topLevelNames(exercise.above + exercise.head));
  const chosen: string[] = [];
  let lines = lineCount(exercise.above + exercise.head) + 2;
  for (const other of solved.filter((other) => canStandBeside(exercise, other))) {
    const text = other.above + other.head + other.solution;
    const names = topLevelNames(text);
    const added = lineCount(text.replace(IMPORT, "")) + (exercise.language === "python" ? 2 : 1);
    if (names.some((name) => taken.has(name))) continue;
    if (lines + added > size && lines >= MIN_LINES) break;
    names.forEach((name) => taken.add(name));
    chosen.push(text);
    lines += added;
  }
  if (lines >= MIN_LINES) return chosen;
  throw new Error(`Too few solved functions to put around ${exercise.id}. Name a set of them with --solved.`);
}

/** Plain JavaScript may stand in a TypeScript file, whose set has no solutions. */
function canStandBeside(exercise: Exercise, other: Exercise): boolean {
  return (
    other.solution !== undefined &&
    (exercise.language === "python") === (other.language === "python") &&
    !other.solution.includes("require(") &&
    other.number !== exercise.number &&
    sharedWords(exercise.name, other.name) === 0 &&
    sharedWords(exercise.head, other.head) <= MAX_SHARED_WORDS
  );
}

function sharedWords(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared && shared / (first.size + second.size - shared);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[A-Z]?[a-z]{3,}/g)?.map((word) => word.toLowerCase()));
}

function topLevelNames(text: string): string[] {
  return text.match(/(?<=^(?:def|function|const|let|var) )\w+/gm) ?? [];
}

function lineCount(text: string): number {
  return text.trim().split("\n").length;
}
