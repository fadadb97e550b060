import { existsSync } from "node:fs";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import { findConfiguration } from "../../project/configuration";
import { findProgram, findPython } from "../../project/programs";

/** A way to run some of a project's tests. */
export interface TestRunner {
  name: string;
  program: string;
  /** The original of the folder to run in. */
  folder: string;
  /** `tests` are relative to that folder. */
  args(tests: string[]): string[];
  /** The line that opens the report of one failure, with the test's name in its first group. */
  failure: RegExp;
}

const TAP_FAILURE = /^ *not ok \d+ (?:- )?(.+?)(?: # time=.*)?$/gm;

const PYTHON_PROJECT = ["pyproject.toml", "pytest.ini", "setup.cfg", "setup.py", "tox.ini"];

const NODE_RUNNERS: Omit<TestRunner, "program" | "folder">[] = [
  { name: "vitest", args: (tests) => ["run", "--reporter=tap-flat", ...tests], failure: TAP_FAILURE },
  {
    name: "jest",
    args: (tests) => ["--ci", "--coverage=false", "--watchman=false", "--runTestsByPath", ...tests],
    failure: /^ {2}● (?!Console$)(.+)$/gm,
  },
  { name: "mocha", args: (tests) => ["--reporter=tap", "--exit", ...tests], failure: TAP_FAILURE },
];

/** The runner that the project uses, if it is installed. `imports` asks the interpreter for a package. */
export async function testRunnerFor(
  source: Source,
  imports: (python: string, name: string) => Promise<boolean>,
): Promise<TestRunner | undefined> {
  const folderWith = (...names: string[]): string => {
    const found = findConfiguration(
      source,
      names.map((name) => [name]),
    );
    return found ? path.dirname(found.file) : (source.root ?? path.dirname(source.path));
  };
  const using = async (
    name: string,
    rest: Omit<TestRunner, "name" | "program">,
  ): Promise<TestRunner | undefined> => {
    const program = await findProgram(source, [name]);
    return program ? { name, program, ...rest } : undefined;
  };

  if (source.language === "python") {
    const program = await findPython(source);
    if (!program) return undefined;
    const common = { program, folder: folderWith(...PYTHON_PROJECT) };
    return (await imports(program, "pytest"))
      ? {
          ...common,
          name: "pytest",
          args: (tests) => [
            "-m",
            "pytest",
            "-q",
            "--tb=short",
            "--maxfail=0",
            "--continue-on-collection-errors",
            "--show-capture=no",
            ...tests,
          ],
          failure: /^_+ (.+?) _+$(?<!_ _)/gm,
        }
      : {
          ...common,
          name: "unittest",
          args: (tests) => ["-m", "unittest", ...tests],
          failure: /^(?:FAIL|ERROR): (.+)$/gm,
        };
  }
  if (source.language === "go") {
    return using("go", {
      folder: path.dirname(source.path),
      args: () => ["test", "-vet=off", "."],
      failure: /^--- FAIL: (\S+).*$/gm,
    });
  }
  if (source.language === "rust") {
    const folder = folderWith("Cargo.toml");
    const args = (): string[] => ["test", "--quiet", "--no-fail-fast"];
    return existsSync(path.join(folder, "Cargo.toml"))
      ? using("cargo", { folder, args, failure: /^---- (.+) stdout ----$/gm })
      : undefined;
  }
  if (!/^(java|type)script/.test(source.language)) return undefined;
  const folder = folderWith("package.json");
  const uses = (name: string): boolean =>
    !!findConfiguration(source, [["package.json", new RegExp(`"${name}["\\s]`)]]);
  const runner = NODE_RUNNERS.find(({ name }) => uses(name));
  if (runner) return using(runner.name, { ...runner, folder });
  const args = (tests: string[]): string[] => ["--test", "--test-reporter=tap", ...tests];
  return using(uses("tsx") ? "tsx" : "node", { folder, args, failure: TAP_FAILURE });
}
