import { passesTests } from "../judge/hidden-tests";
import { withoutExamples } from "./no-examples";
import { ordinaryFile, type Surroundings } from "./ordinary-file";
import type { Exercise } from "./sets";
import { EXTENSION, type Form, PLACEHOLDER, type Task } from "./task";

export type ExerciseForm = Exclude<Form, "in-project">;

export function taskInForm(exercise: Exercise, form: ExerciseForm, solved: Exercise[], seed: number): Task {
  if (form === "no-examples") return taskOf({ ...exercise, head: withoutExamples(exercise.head) }, form);
  return taskOf(exercise, form, form === "in-file" ? ordinaryFile(exercise, solved, seed) : undefined);
}

export function taskOf(exercise: Exercise, form: ExerciseForm = "as-is", around?: Surroundings): Task {
  const { id, number, language, name, head, solution } = exercise;
  const { above, below } = around ?? { above: exercise.above, below: "" };
  const body = language === "python" ? `    ${PLACEHOLDER.python}` : `  ${PLACEHOLDER[language]}\n}`;
  const start = above.split("\n").length - 1;
  return {
    id,
    number,
    form,
    job: {
      source: {
        language,
        path: `solution${EXTENSION[language]}`,
        text: `${above}${head}${body}\n${below}`,
        trusted: true,
      },
      selection: { start, end: start + (head + body).split("\n").length },
      callee: { name },
    },
    reference: solution && `${above}${head}${solution.trimEnd()}\n${below}`,
    judge: (text) => passesTests(exercise, text),
  };
}
