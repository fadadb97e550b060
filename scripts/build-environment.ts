import { cp } from "node:fs/promises";
import path from "node:path";
import { assetPath } from "../src/assets";
import { bundle } from "./bundle";
import { ROOT } from "./script";

const PYTHON = {
  "main.py": "src/checks/tools/harness/main.py",
  "redraft_values/compare.py": "src/sandbox/python/compare.py",
  "redraft_values/sequences.py": "src/sandbox/python/sequences.py",
  "redraft_values/show.py": "src/sandbox/python/show.py",
};

/** The harnesses that run examples under the project's own interpreter. */
export async function buildEnvironment(): Promise<void> {
  await Promise.all([
    bundle("src/checks/tools/harness/main.ts", "environment/main.js"),
    ...Object.entries(PYTHON).map(([name, file]) =>
      cp(path.join(ROOT, file), assetPath("environment", name)),
    ),
  ]);
}
