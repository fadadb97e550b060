import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { runProgram } from "../../scripts/script";
import { resultsPath } from "../folders";
import { judgingPython } from "../judge/python";

/** A published package whose archive holds both its source and its tests. */
export interface Package {
  name: string;
  version: string;
  language: "python" | "typescript";
  /** What a system may see. It holds no test and no built copy. */
  visible: string[];
  /** The tests of a source file, which need not exist. */
  testsOf(file: string): string;
}

export const PACKAGES: Package[] = [
  // BSD 3-Clause
  {
    name: "toolz",
    version: "1.0.0",
    language: "python",
    visible: ["toolz/**/*.py", "!**/tests/**"],
    testsOf: (file) => `toolz/tests/test_${path.basename(file)}`,
  },
  // BSD 3-Clause
  {
    name: "boltons",
    version: "24.1.0",
    language: "python",
    visible: ["boltons/*.py"],
    testsOf: (file) => `tests/test_${path.basename(file)}`,
  },
  // MIT
  { name: "tinydb", version: "4.8.2", language: "python", visible: ["tinydb/*.py"], testsOf: () => "tests" },
  // MIT
  {
    name: "data-structure-typed",
    version: "1.52.0",
    language: "typescript",
    visible: ["src/**/*.ts", "tsconfig*.json", "package.json"],
    testsOf: (file) => file.replace(/^src\/(.*)\.ts$/, "test/unit/$1.test.ts"),
  },
];

const TEST_RUNNER = ["jest@29.7.0", "@swc/jest@0.2.37", "@swc/core@1.10.18"];

/** The folder of the unpacked package, which is fetched on first use. */
export async function fetchPackage({ name, version, language }: Package): Promise<string> {
  const folder = resultsPath("packages", `${name}-${version}`);
  if (existsSync(folder)) return folder;
  const cwd = `${folder}.part`;
  await rm(cwd, { recursive: true, force: true });
  await mkdir(cwd, { recursive: true });
  if (language === "python") {
    const download = ["download", "--no-deps", "--no-binary", name, `${name}==${version}`];
    await runProgram(await judgingPython(), ["-m", "pip", ...download], { cwd });
  } else {
    await runProgram("npm", ["pack", `${name}@${version}`], { cwd });
  }
  const [archive = ""] = await readdir(cwd);
  await runProgram("tar", ["-xzf", archive, "--strip-components=1"], { cwd });
  await rename(cwd, folder);
  return folder;
}

/** Stops at the first failure, and ignores the package's own settings, which ask for coverage tools. */
export async function testCommandOf({ language }: Package, tests: string): Promise<string[]> {
  if (language === "python") {
    return [
      await judgingPython(),
      "-m",
      "pytest",
      "-xq",
      "-c",
      "/dev/null",
      "--rootdir=.",
      "-p",
      "no:cacheprovider",
      tests,
    ];
  }
  const prefix = resultsPath("jest");
  const modules = path.join(prefix, "node_modules");
  const stamp = path.join(prefix, encodeURIComponent(TEST_RUNNER.join()));
  if (!existsSync(stamp)) {
    await runProgram("npm", ["install", "--ignore-scripts", "--prefix", prefix, ...TEST_RUNNER]);
    await writeFile(stamp, "");
  }
  const compiler = { jsc: { target: "es2020", transform: { useDefineForClassFields: false } } };
  const config = {
    roots: [path.dirname(tests)],
    transform: { "\\.ts$": [path.join(modules, "@swc/jest"), compiler] },
  };
  const jest = path.join(modules, "jest/bin/jest.js");
  return [
    process.execPath,
    jest,
    "--runInBand",
    "--silent",
    `--config=${JSON.stringify(config)}`,
    "--runTestsByPath",
    tests,
  ];
}
