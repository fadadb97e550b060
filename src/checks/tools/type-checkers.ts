import path from "node:path";
import type { Source } from "../../engine/ports/project";
import { findConfiguration, type Marker } from "../../project/configuration";
import { findPython } from "../../project/programs";
import { type Analyser, cacheFolder } from "./analyser";

const PYRIGHT: Marker[] = [["pyrightconfig.json"], ["pyproject.toml", /^\[tool\.(based)?pyright/m]];
const MYPY: Marker[] = [
  ["mypy.ini"],
  [".mypy.ini"],
  ["pyproject.toml", /^\[tool\.mypy/m],
  ["setup.cfg", /^\[mypy/m],
];

const PYTHON = {
  languages: ["python"],
  copies: (file: string) => /\.(pyi?|toml|ini|cfg|typed)$|pyrightconfig.*\.json$/.test(file),
};

const pyright: Analyser = {
  ...PYTHON,
  programs: ["pyright", "basedpyright"],
  applies: (source) => findConfiguration(source, PYRIGHT) !== undefined,
  error: /^ *(?<file>.+?\.pyi?):(?<line>\d+):\d+ - error: (?<message>.+)/gm,
  unknownName: [
    /^"(\w+)" is not defined/,
    /attribute "\w+" (?:for|of) (?:class|module) "(?:type\[)?([\w.]+)/,
  ],
  command: async ({ source, copy }) => ({
    args: [...(await interpreterFlag("--pythonpath", source)), copy.pathOf(source.path)],
    cwd: copy.pathOf(configuredFolder(source, PYRIGHT)),
    // The wrapper from PyPI would ask that site for a newer version.
    env: { PYRIGHT_PYTHON_IGNORE_WARNINGS: "1" },
  }),
};

const mypy: Analyser = {
  ...PYTHON,
  programs: ["mypy"],
  applies: (source) => findConfiguration(source, MYPY) !== undefined,
  error: /^(?<file>.+?\.pyi?):(?<line>\d+)(?::\d+)*: error: (?<message>.+)/gm,
  unknownName: [/^Name "(\w+)" is not defined/, /^"(?:type\[)?(\w+).*" has no attribute/],
  async command({ source, copy }) {
    const plugins = /^plugins\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+.+)*)/m.exec(
      findConfiguration(source, MYPY)?.text ?? "",
    )?.[1];
    if (plugins?.match(/[\w./:]+/g)?.some((name) => !/^(pydantic|numpy|sqlalchemy)\./.test(name))) {
      return { refusal: "its plug-ins could run the draft" };
    }
    const folder = configuredFolder(source, MYPY);
    return {
      args: [
        ...["--no-pretty", "--no-color-output", "--no-install-types", "--follow-imports=silent"],
        ...["--cache-dir", cacheFolder("mypy", folder)],
        ...(await interpreterFlag("--python-executable", source)),
        path.relative(folder, source.path),
      ],
      cwd: copy.pathOf(folder),
    };
  },
};

function configuredFolder(source: Source, markers: Marker[]): string {
  return path.dirname(findConfiguration(source, markers)?.file ?? source.path);
}

async function interpreterFlag(flag: string, source: Source): Promise<string[]> {
  const python = await findPython(source);
  return python ? [flag, python] : [];
}

/** Used only by a project that has configured one. */
export const TYPE_CHECKERS: Analyser[] = [pyright, mypy];
