import { shuffle } from "../seeded";
import { taskInForm } from "./forms";
import { projectTasks } from "./projects";
import { readExercises } from "./sets";
import { type Form, inSplit, type Split, type Task } from "./task";

export interface Selection {
  files: string[];
  /** More task files, whose solutions fill the ordinary files. */
  solved: string[];
  forms: Form[];
  split: Split;
  /** From each file, and from the packages together. */
  count: number;
  seed: number;
}

/** Tasks from each file in turn, so that a run which is cut short has done as much of each. */
export async function selectTasks({ files, solved, forms, split, count, seed }: Selection): Promise<Task[]> {
  const sets = files.map(readExercises);
  const fillers = [...sets, ...solved.map(readExercises)].flat();
  const exerciseForms = forms.filter((form) => form !== "in-project");
  if (exerciseForms.length > 0 && files.length === 0) throw new Error("Name at least one file of tasks.");
  const lists = sets.map((set) =>
    shuffle(set, seed)
      .filter((exercise) => inSplit(exercise, split))
      .slice(0, count)
      .map((exercise) => exerciseForms.map((form) => taskInForm(exercise, form, fillers, seed))),
  );
  if (forms.includes("in-project"))
    lists.push((await projectTasks(count, split, seed)).map((task) => [task]));
  return lists
    .flatMap((list) => list.map((tasks, place) => ({ tasks, place })))
    .sort((a, b) => a.place - b.place)
    .flatMap(({ tasks }) => tasks);
}
