import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { isInside, relativePath } from "../../project/paths";
import { pythonRoots, sitePackages } from "../../project/python";
import type { Answer, Question } from "../../sandbox/requests";
import type { Answerer } from "../../sandbox/sandbox";
import type { Dialect } from "./dialect";

export function pythonDialect(source: Source, files: ProjectFiles): Dialect {
  return {
    program: (statements) => ({
      load: {
        path: source.path,
        module: moduleName(source),
        chunks: statements.map(({ text, lines }) => ({ line: lines.start, text })),
      },
      lineOf: ({ line }) => line,
    }),
    call: (setup, expression) => ({ setup, expression }),
    answer: pythonModules(source, files),
  };
}

/** A file that imports its neighbours relatively is in a package, even without an `__init__.py`. */
function importRoots(source: Source): string[] {
  const folder = path.dirname(source.path);
  const roots = pythonRoots(source);
  const dots = Math.max(
    0,
    ...[...source.text.matchAll(/^\s*from (\.+)/gm)].map(([, run = ""]) => run.length),
  );
  let home = path.resolve(folder, ...Array<string>(dots).fill(".."));
  while (existsSync(path.join(home, "__init__.py")) && home !== path.dirname(home)) home = path.dirname(home);
  return [...new Set([home, ...roots])];
}

export function moduleName(source: Source): string {
  const [home = ""] = importRoots(source);
  const parts = relativePath(home, source.path).replace(/(\/__init__)?\.\w+$/, "");
  return parts.replaceAll(".", "_").replaceAll("/", ".");
}

export function pythonModules(source: Source, files: ProjectFiles): Answerer {
  const libraries = sitePackages(source);
  const roots = [...importRoots(source), ...libraries];

  return async ({ module, from }: Question): Promise<Answer> => {
    const stems = (from ? [from] : roots).map((folder) => path.resolve(folder, module));
    for (const stem of stems) {
      const read = libraries.some((library) => isInside(library, stem)) ? files.readLibrary : files.read;
      for (const [file, folder] of [[path.join(stem, "__init__.py"), stem], [`${stem}.py`]] as const) {
        const text = await read(source, file);
        if (text !== undefined) return { path: file, text, folder };
      }
    }
    const isOpen = (stem: string): boolean =>
      isInside(stem, source.path) || [source.root, ...libraries].some((top) => top && isInside(top, stem));
    const folder = stems.find(
      (stem) => isOpen(stem) && statSync(stem, { throwIfNoEntry: false })?.isDirectory(),
    );
    return folder ? { path: folder, text: "", folder } : null;
  };
}
