import os from "node:os";
import path from "node:path";
import { isInside, nearest } from "../project/paths";

const MARKS = [".git", "package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "pom.xml"];
/** These also turn up deep inside a project, so they count only where it has none of the others. */
const WEAK_MARKS = ["tsconfig.json", "jsconfig.json", "requirements.txt", "build.gradle", "CMakeLists.txt"];

/** The folder that an editor would have open: the nearest project, else the current folder, else the file's. */
export function projectRoot(file: string): string {
  const marked = [MARKS, WEAK_MARKS]
    .flatMap((names) => nearest(names, file) ?? [])
    .map((mark) => path.dirname(mark));
  // A home folder may be a repository of settings, but it is no project.
  const isProject = (folder: string): boolean => isInside(folder, file) && !isInside(folder, os.homedir());
  return [...marked, process.cwd()].find(isProject) ?? path.dirname(file);
}
