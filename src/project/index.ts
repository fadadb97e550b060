import type { EditorServices, Project, Source } from "../engine/ports/project";
import { languageNamed } from "../languages";
import type { ProjectFiles } from "./files";
import { format } from "./format";
import { gather } from "./gather";
import { declared, lookUp } from "./look-up";
import { parseModule } from "./module";
import { anchored } from "./paths";
import { Symbols } from "./symbols";
import { examplesInTests } from "./test-examples";

/** See docs/projects.md. */
export function createProject(files: ProjectFiles, editor?: EditorServices): Project {
  /** Plain text declares nothing. */
  async function ask<T>(
    given: Source,
    libraries: boolean,
    use: (symbols: Symbols) => Promise<T[]>,
  ): Promise<T[]> {
    const language = languageNamed(given.language);
    if (!language) return [];
    const source = anchored(given);
    const home = await parseModule(source.path, source.text, language);
    return use(new Symbols(source, home, files, { editor: source.root ? editor : undefined, libraries }));
  }

  return {
    // A model knows the popular libraries, so their declarations wait for a look-up.
    gather: (source, lines, instruction) =>
      ask(source, false, (symbols) => gather(symbols, lines, instruction)),
    lookUp: (source, lines, lookup) => ask(source, true, (symbols) => lookUp(symbols, lines, lookup)),
    declared: (source, names) => ask(source, false, (symbols) => declared(symbols, names)),
    examplesInTests: (source, callee) => ask(source, false, (symbols) => examplesInTests(symbols, callee)),
    format: (candidate, signal) => format({ ...candidate, source: anchored(candidate.source) }, signal),
  };
}
