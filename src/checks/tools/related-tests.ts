import path from "node:path";
import type { Candidate, EnvironmentReport } from "../../engine/ports/checks";
import { languageNamed } from "../../languages";
import { counted } from "../../plural";
import type { ProjectFiles } from "../../project/files";
import { kindredLanguage } from "../../project/module";
import { isInside, isTestFile, nearestFirst, relativePath } from "../../project/paths";
import { type Finished, runProgram } from "../../project/programs";
import { pythonRoots } from "../../project/python";
import { withoutSecrets } from "../../project/secrets";
import { mention } from "../../project/words";
import { cacheFolder } from "./analyser";
import { type Job, untested } from "./job";
import { SABOTAGE, sabotaged } from "./sabotage";
import { type TestRunner, testRunnerFor } from "./test-runners";

const LIMIT_MS = 120_000;
const MAX_TEST_FILES = 8;
const ANOTHER_STUB = /NotImplementedError|not (yet )?implemented/i;

/** Runs the tests with the draft, then with the target broken, to learn which of them are about it at all. */
export async function runRelatedTests({ candidate, files, copy, signal }: Job): Promise<EnvironmentReport> {
  const { source } = candidate;
  const related = await relatedTests(candidate, files);
  const broken = await sabotaged(candidate);
  if (related.length === 0 || broken === undefined) return untested("No test mentions this code");
  const runner = await testRunnerFor(source, async (python, name) => {
    const command = { args: ["-c", `import ${name}`], cwd: copy.scratch };
    return (await runProgram(python, command, LIMIT_MS, signal)).succeeded;
  });
  if (!runner) return untested("No test runner that Redraft knows was found for this project");

  const tests = related
    .filter((file) => isInside(runner.folder, file))
    .map((file) => relativePath(runner.folder, file));
  // Ahead of an editable install, which would import the original.
  const importPath = [...pythonRoots(source).map(copy.pathOf), process.env.PYTHONPATH];
  const command = {
    args: runner.args(tests),
    cwd: copy.pathOf(runner.folder),
    env: {
      PYTHONPATH: importPath.filter(Boolean).join(path.delimiter),
      CARGO_TARGET_DIR: cacheFolder("cargo", runner.folder),
    },
  };
  const run = async (text: string): Promise<Finished & { failed: Map<string, string> }> => {
    copy.write(text);
    const finished = await runProgram(runner.program, command, LIMIT_MS, signal);
    return { ...finished, failed: failuresIn(copy.tidy(finished.output), runner) };
  };

  const draft = await run(candidate.text);
  if (draft.timedOut) return untested(`${runner.name} did not finish in ${LIMIT_MS / 1000} seconds`);
  const control = await run(broken);
  const reaches = (name: string): boolean => control.failed.get(name)?.includes(SABOTAGE) ?? false;
  const suspects = [...draft.failed].filter(([, report]) => !ANOTHER_STUB.test(report));
  const original =
    draft.succeeded || (suspects.length > 0 && suspects.every(([name]) => reaches(name)))
      ? undefined
      : await run(source.text);
  const ranBefore = original && (original.succeeded || original.failed.size > 0);
  const failures = suspects
    .filter(([name]) => reaches(name) || (ranBefore && !original.failed.has(name)))
    .map(([name, report]) => `${name}: ${gist(report)}`);
  if (failures.length > 0) {
    return {
      verdict: "failed",
      summary: `Failed ${counted(failures.length, "test")} in ${runner.name}`,
      failures,
    };
  }
  if (!draft.succeeded && draft.failed.size === 0) {
    const complaint = gist(copy.tidy(draft.output));
    return ranBefore
      ? { verdict: "failed", summary: `${runner.name} could not run with the draft`, failures: [complaint] }
      : untested(`${runner.name} could not run: ${complaint}`);
  }
  const proofs = [...control.failed.keys()].filter((name) => !draft.failed.has(name));
  // Without the mark, a test that fails now and then would pass for proof.
  if (proofs.length > 0 && control.output.includes(SABOTAGE)) {
    const others = draft.failed.size > 0 ? ` (${draft.failed.size} more fail for other reasons)` : "";
    return {
      verdict: "passed",
      summary: `Passed ${counted(proofs.length, "test")} of this code in ${runner.name}${others}`,
      failures: [],
    };
  }
  const [unrelated] = draft.failed.values();
  return untested(
    unrelated === undefined
      ? "The tests pass even with this code broken, so they do not check it"
      : `The tests fail for another reason: ${gist(unrelated)}`,
  );
}

/** Test files that name the callee, else those named after its file, which may reach it through others. */
async function relatedTests({ source, callee }: Candidate, files: ProjectFiles): Promise<string[]> {
  const language = languageNamed(source.language);
  if (!language || !callee) return [];
  // Rust keeps its tests beside the code, and Cargo finds them.
  if (language.id === "rust") return [source.path];
  const isTest = (file: string): boolean =>
    !!kindredLanguage(file, language) &&
    isTestFile(source.root ?? file, file) &&
    !/^(conftest|__init__)\.py$/.test(path.basename(file));
  const tests = [...(await files.texts(source, isTest))].filter(([, text]) =>
    /\b(test|it\(|Test)/.test(text),
  );
  const stem = path.parse(source.path).name.replace(/^_+/, "");
  const names = [callee.name.startsWith("__") ? undefined : callee.name, callee.owner].flatMap((name) =>
    name ? mention(name) : [],
  );
  const naming = tests.filter(([, text]) => names.every((name) => name.test(text))).map(([file]) => file);
  const namedAfter = tests
    .map(([file]) => file)
    .filter(
      (file) =>
        path
          .basename(file)
          .split(/[._-]?(?:tests?|spec)[._]/)
          .includes(stem) || path.basename(file) === `test_${stem}.py`,
    );
  return [...new Set([...namedAfter, ...nearestFirst(source.path, naming)])].slice(0, MAX_TEST_FILES);
}

/** Each failed test's name and report. */
function failuresIn(output: string, { failure }: TestRunner): Map<string, string> {
  const parts = output.split(failure).slice(1);
  const failures = new Map<string, string>();
  for (let index = 0; index < parts.length; index += 2) {
    const report =
      parts[index + 1]?.split(/^(?: *ok \d|={5}|-{5,}\nRan |# tests|failures:|Test Suites:|FAIL\s)/m)[0] ??
      "";
    // Node reports a suite as well as the tests in it.
    if (!report.includes("subtestsFailed")) failures.set(parts[index] ?? "", report);
  }
  return failures;
}

/** A report without its stack and its bookkeeping. */
function gist(report: string): string {
  const lines = report.split("\n").map((line) => line.trim());
  const noise =
    /^($|[-.~^ ]+$|at |File "|Traceback|\d+ \||(duration_ms|type|location|failureType|code|name|stack|operator):|# Subtest|1\.\.\d|E +Use -v)|node:(internal|async)|node_modules/;
  const telling = lines.filter((line) => !noise.test(line));
  const pytest = telling.filter((line) => /^E\s/.test(line));
  return withoutSecrets(
    (pytest.length > 0 ? pytest.map((line) => line.slice(1)) : telling).slice(0, 8).join(" "),
  )
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, 300);
}
