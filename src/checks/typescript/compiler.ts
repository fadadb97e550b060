import { statSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { assetPath } from "../../assets";
import type { Source } from "../../engine/ports/project";
import type { ProjectFiles } from "../../project/files";
import { isInside } from "../../project/paths";
import type { Settings } from "./settings";

/** A program, and the file in it that holds the draft. */
export interface Compiled {
  program: ts.Program;
  file: ts.SourceFile;
  settings: Settings;
}

type Compile = <T>(
  source: Source,
  text: string,
  settings: Settings,
  use: (compiled: Compiled) => T,
) => Promise<T>;

interface View {
  settings: Settings;
  /** Texts that stand in for the disk's, by absolute path. */
  overlay: Record<string, string>;
  /** Whether the project's gate lets a file be read, for those that it has been asked about. */
  allowed: Map<string, boolean>;
}

const LIBRARIES = assetPath("typescript");

/**
 * One language service serves every run. It parses again only what changed, and lets go of what the
 * latest program does not use, so memory is that of one program.
 */
export function createCompiler(files: ProjectFiles): Compile {
  let current: View;
  let service: ts.LanguageService | undefined;
  const permissions = new WeakMap<Settings, View["allowed"]>();

  return async (source, text, settings, use) => {
    const allowed = permissions.get(settings) ?? new Map<string, boolean>();
    permissions.set(settings, allowed);
    const overlay = { ...(settings.readsProject && (await files.unsavedBuffers())), [settings.file]: text };
    for (;;) {
      current = { settings, overlay, allowed };
      service ??= ts.createLanguageService(hostFor(() => current));
      const program = service.getProgram();
      const file = program?.getSourceFile(settings.file);
      if (!program || !file) throw new Error(`The TypeScript compiler did not load ${source.path}.`);
      // Messages quote types and go to the model, so a secret or ignored file must have no part in them.
      // The compiler cannot wait for the gate: it is asked afterwards, and the program is made again.
      const unasked = program
        .getSourceFiles()
        .map(({ fileName }) => path.resolve(fileName))
        .filter((name) => name !== settings.file && !allowed.has(name) && !isInside(LIBRARIES, name));
      if (unasked.length === 0) return use({ program, file, settings });
      for (const name of unasked) allowed.set(name, (await files.readLibrary(source, name)) !== undefined);
    }
  };
}

function hostFor(view: () => View): ts.LanguageServiceHost {
  const inMemory = (name: string): string | undefined => view().overlay[path.resolve(name)];
  const isVisible = (name: string): boolean => isInside(LIBRARIES, name) || view().settings.readsProject;
  const isRefused = (name: string): boolean => view().allowed.get(path.resolve(name)) === false;
  const readFile = (name: string): string | undefined =>
    isRefused(name) ? undefined : (inMemory(name) ?? (isVisible(name) ? ts.sys.readFile(name) : undefined));
  return {
    getCompilationSettings: () => view().settings.options,
    getScriptFileNames: () => [view().settings.file, ...view().settings.ambientFiles],
    getCurrentDirectory: () => path.dirname(view().settings.file),
    getDefaultLibFileName: (options) => path.join(LIBRARIES, ts.getDefaultLibFileName(options)),
    getScriptVersion: (name) =>
      isRefused(name) ? "" : (inMemory(name) ?? (isVisible(name) ? stampOf(name) : "")),
    getScriptSnapshot(name) {
      const text = readFile(name);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
    readFile,
    fileExists: (name) =>
      !isRefused(name) && (inMemory(name) !== undefined || (isVisible(name) && ts.sys.fileExists(name))),
    directoryExists: (name) => isVisible(name) && ts.sys.directoryExists(name),
    getDirectories: (name) => (isVisible(name) ? ts.sys.getDirectories(name) : []),
    realpath: ts.sys.realpath,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
  };
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.ctimeMs}`;
}
