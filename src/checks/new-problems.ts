import { diffArrays } from "diff";
import type { Candidate, Problem } from "../engine/ports/checks";
import { contains, normalise } from "../lines";

const LACKS_RESULT = /\b(missing|must|lacks|not|no)\b[\w ]* return|implementation is missing/i;

/**
 * The problems that the draft brought. An earlier problem excuses only its twin on the same line of the
 * user's text, wherever that line has moved to.
 */
export function newProblems(before: Problem[], after: Problem[], candidate: Candidate): Problem[] {
  if (before.length === 0 || after.length === 0) return after;
  const origins = originalLines(candidate);
  const earlier = new Set(before.map((problem) => keyOf(problem, problem.line)));
  const { source, text, lines } = candidate;
  // A stub lacks its result too, and the complaint stands on a line that every draft keeps.
  const isUnfinished = ({ message, line }: Problem): boolean =>
    text !== source.text && contains(lines, { start: line, end: line + 1 }) && LACKS_RESULT.test(message);
  return after.filter(
    (problem) => isUnfinished(problem) || !earlier.has(keyOf(problem, origins[problem.line])),
  );
}

/** Messages may cite lines and columns, which move. */
function keyOf({ kind, message }: Problem, line: number | undefined): string {
  return `${line} ${kind} ${message.replace(/\b\d+\b/g, "#")}`;
}

/** For each line of the candidate, where it was in the user's text. Undefined for a new line. */
function originalLines({ source, text }: Candidate): (number | undefined)[] {
  let next = 0;
  return diffArrays(normalise(source.text).split("\n"), normalise(text).split("\n")).flatMap((change) => {
    if (change.added) return change.value.map(() => undefined);
    const first = next;
    next += change.count;
    return change.removed ? [] : change.value.map((_, index) => first + index);
  });
}
