import { taskOf } from "../tasks/forms";
import { readExercises } from "../tasks/sets";

/** Prints how the judge does on a set's own right and buggy solutions. */
export async function checkJudge(file: string): Promise<void> {
  const exercises = readExercises(file);
  for (const [kind, expected] of [
    ["solution", true],
    ["buggy", false],
  ] as const) {
    const known = exercises.filter((exercise) => exercise[kind] !== undefined);
    const misjudged: string[] = [];
    for (const exercise of known) {
      const right = await taskOf(exercise).judge(exercise.above + exercise.head + exercise[kind]);
      if (right !== expected) misjudged.push(exercise.id);
    }
    const outcome = expected ? "right solutions pass" : "buggy solutions fail";
    console.log(`${known.length - misjudged.length} of ${known.length} ${outcome}`, ...misjudged);
  }
}
