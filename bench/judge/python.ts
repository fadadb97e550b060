import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { runProgram } from "../../scripts/script";
import { resultsPath } from "../folders";

const REQUIREMENTS = ["numpy==2.2.6", "pytest==8.3.5", "PyYAML==6.0.2"];

/** The interpreter of a virtual environment that has what the hidden tests import. Made on first use. */
export async function judgingPython(): Promise<string> {
  const python = resultsPath("python", "bin", "python");
  const stamp = resultsPath("python", REQUIREMENTS.join(","));
  if (!existsSync(stamp)) {
    await runProgram("python3", ["-m", "venv", resultsPath("python")]);
    await runProgram(python, ["-m", "pip", "install", ...REQUIREMENTS]);
    await writeFile(stamp, "");
  }
  return python;
}
