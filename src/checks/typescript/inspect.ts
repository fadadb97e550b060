import { LRUCache } from "lru-cache";
import type { Candidate, Inspection, Problem } from "../../engine/ports/checks";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { newProblems } from "../new-problems";
import { createCompiler } from "./compiler";
import { problemsIn } from "./problems";
import { type Settings, settingsFor } from "./settings";

interface Baseline {
  settings: Settings;
  problems: Problem[];
}

export function createInspector(files: ProjectFiles): (candidate: Candidate) => Promise<Inspection> {
  const compile = createCompiler(files);
  const baselines = new LRUCache<string, Promise<Baseline>>({ max: 8 });

  async function measure(source: Source): Promise<Baseline> {
    const settings = await settingsFor(source, files);
    return { settings, problems: await compile(source, source.text, settings, problemsIn) };
  }

  return async (candidate) => {
    const { source, text } = candidate;
    const key = JSON.stringify(source);
    // A run begins with a look at the user's own text, and so sees the project as it is now.
    const known = text === source.text ? undefined : baselines.get(key);
    const baseline = known ?? measure(source);
    baselines.set(key, baseline);
    baseline.catch(() => baselines.delete(key));
    const { settings, problems: before } = await baseline;
    const after = text === source.text ? before : await compile(source, text, settings, problemsIn);
    const added = withoutFamiliarNames(newProblems(before, after, candidate), after);

    const syntax = added.filter(({ kind }) => kind === "syntax");
    if (syntax.length > 0) return { problems: syntax, checked: ["syntax"], skipped: [] };
    if (/^\s*\/\/\s*@ts-nocheck/m.test(text)) {
      return {
        problems: added,
        checked: ["syntax"],
        skipped: ["Names and types: the file has @ts-nocheck."],
      };
    }
    return {
      problems: added,
      checked: ["syntax", "names", ...(settings.checksTypes ? ["types"] : [])],
      skipped: [],
    };
  };
}

/** A name that the user's own code relies on comes from somewhere out of sight, such as another script. */
function withoutFamiliarNames(added: Problem[], all: Problem[]): Problem[] {
  const earlier = all.filter((problem) => problem.kind === "unknown-name" && !added.includes(problem));
  const familiar = new Set(earlier.map(({ message }) => message));
  return added.filter(({ message }) => !familiar.has(message));
}
