import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { normalise } from "../../src/lines";
import { resultsPath, temporaryFolder } from "../folders";
import { runIsolated } from "../judge/isolate";
import { shuffle } from "../seeded";
import { type Blank, blanksOf } from "./blank";
import { fetchPackage, type Package, PACKAGES, testCommandOf } from "./packages";
import { EXTENSION, inSplit, type Split, type Task } from "./task";

const TEST_SECONDS = 15;

/**
 * Documented functions with their bodies blanked, from each package in turn, in a seeded order. One is passed over
 * only if its body has a copy elsewhere, or its tests do not pass with the body and fail without it.
 */
export async function projectTasks(count: number, split: Split, seed: number): Promise<Task[]> {
  const queues = await Promise.all(PACKAGES.map(async (each) => shuffle(await candidatesIn(each), seed)));
  const tasks: Task[] = [];
  for (let round = 0; tasks.length < count && queues.some((queue) => queue.length > 0); round++) {
    for (const queue of queues) {
      const task = await nextJudgeable(queue);
      if (task && inSplit({ number: round }, split)) tasks.push({ ...task, number: round });
    }
  }
  return tasks.slice(0, count);
}

/** Finding out takes two runs of the tests, so the answers are kept. */
async function nextJudgeable(queue: Task[]): Promise<Task | undefined> {
  const file = resultsPath("packages", "judgeable.json");
  const known = (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {}) as Record<string, boolean>;
  for (let task = queue.shift(); task; task = queue.shift()) {
    if (known[task.id] === undefined) {
      console.error(`Trying the tests of ${task.id}`);
      known[task.id] = !(await task.judge(task.job.source.text)) && (await task.judge(task.reference ?? ""));
      writeFileSync(file, JSON.stringify(known));
    }
    if (known[task.id]) return task;
  }
  return undefined;
}

async function candidatesIn(published: Package): Promise<Task[]> {
  const { name, version, language, visible, testsOf } = published;
  const { globby } = await import("globby");
  const folder = await fetchPackage(published);
  const files = await globby(visible, { cwd: folder });
  const root = temporaryFolder();
  const draft = path.join(temporaryFolder(), "draft");
  await Promise.all(files.map((file) => cp(path.join(folder, file), path.join(root, file))));
  const texts = await Promise.all(
    files.map(async (file) => normalise(await readFile(path.join(root, file), "utf8"))),
  );
  const everything = squeeze(texts.join("\n"));
  const hasCopy = ({ body }: Blank): boolean =>
    everything.indexOf(squeeze(body)) !== everything.lastIndexOf(squeeze(body));
  let staged: string | undefined;

  function taskOf(file: string, reference: string, { text, selection, callee }: Blank): Task {
    return {
      id: `${name}-${version}/${file}:${selection.start + 1}:${callee.name}`,
      number: 0,
      form: "in-project",
      job: {
        source: { language, path: path.join(root, file), root, text, trusted: true },
        selection,
        callee,
      },
      reference,
      async judge(candidate) {
        await writeFile(draft, candidate);
        const command = await testCommandOf(published, testsOf(file));
        const mounts = ["--ro-bind", draft, path.join(folder, file)];
        const { succeeded, output } = await runIsolated(command, {
          cwd: folder,
          mounts,
          seconds: TEST_SECONDS,
        });
        return succeeded && /\d+ passed/.test(output);
      },
      async stage() {
        if (staged) await cp(path.join(folder, staged), path.join(root, staged));
        staged = file;
        await writeFile(path.join(root, file), text);
      },
    };
  }

  const perFile = files.map(async (file, index) => {
    if (!file.endsWith(EXTENSION[language]) || !existsSync(path.join(folder, testsOf(file)))) return [];
    const text = texts[index] ?? "";
    const blanks = await blanksOf(language, text);
    return blanks.filter((blank) => !hasCopy(blank)).map((blank) => taskOf(file, text, blank));
  });
  return (await Promise.all(perFile)).flat();
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}
