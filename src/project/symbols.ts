import path from "node:path";
import { setTimeout } from "node:timers/promises";
import type { EditorServices, Source } from "../engine/ports/project";
import type { Import } from "../languages/outline-types";
import type { ProjectFiles } from "./files";
import { type Definition, definitionsIn, kindredLanguage, type Module, parseModule } from "./module";
import { modulePaths } from "./modules";
import { isTestFile, nearestFirst } from "./paths";
import { mention } from "./words";

const MAX_IMPORT_DEPTH = 4;
const MAX_PARSED_FOR_A_NAME = 6;
/** Longer files are generated, and parsing one would take all the time there is. */
const MAX_CHARACTERS = 400_000;
const SERVICE_DEADLINE_MS = 150;

/** Finds declarations, for the length of one request. */
export class Symbols {
  private readonly modules = new Map<string, Promise<Module | undefined>>();
  private readonly imported = new Map<Import, Promise<string[]>>();
  private readonly reads = new Map<string, Promise<string | undefined>>();
  private corpus?: Promise<Map<string, string>>;

  constructor(
    readonly source: Source,
    readonly home: Module,
    private readonly files: ProjectFiles,
    private readonly options: { editor?: EditorServices; libraries: boolean },
  ) {
    this.modules.set(home.path, Promise.resolve(home));
  }

  /** What `name` means at the top level of `module`. */
  async inScope(name: string, module = this.home, depth = 0): Promise<Definition[]> {
    const own = definitionsIn(module, (one) => one.name === name && !one.parent && !receiverOf(one));
    if (own.some((one) => !isImpl(one)) || depth > MAX_IMPORT_DEPTH) return own;
    for (const statement of module.imports) {
      const binding = statement.bindings.find(({ local }) => local === name);
      if (!binding && statement.bindings.length > 0) continue;
      if (binding?.imported === "*" && module.language.id !== "javascript") return [];
      const exported = binding && binding.imported !== "*" ? binding.imported : name;
      const found = await this.exportedBy(statement, exported, module, depth + 1);
      if (found.length > 0 || binding) return [...found, ...own];
    }
    const companions = depth === 0 ? await this.declaring(name, (file) => sharesScope(module, file)) : [];
    return [...companions.filter((one) => !one.parent && !receiverOf(one)), ...own];
  }

  /** What `local.name` means, where `local` is a module that the file imports whole. */
  async inModule(local: string, name: string, from = this.home): Promise<Definition[]> {
    const statement = wholeImport(from, local);
    return statement ? this.exportedBy(statement, name, from) : [];
  }

  async modulesNamed(local: string): Promise<Module[]> {
    const statement = wholeImport(this.home, local);
    return statement ? this.modulesOf(statement) : [];
  }

  private async exportedBy(
    statement: Import,
    name: string,
    from = this.home,
    depth = 1,
  ): Promise<Definition[]> {
    for (const module of await this.modulesOf(statement, from, name)) {
      const real = name === "default" ? DEFAULT_EXPORT.exec(module.text)?.[1] : name;
      const found = real && module !== from ? await this.inScope(real, module, depth) : [];
      if (found.length > 0) return found;
    }
    return [];
  }

  /** The files behind an import. Of a package's many, only those that hold `name`. */
  private async modulesOf(statement: Import, from = this.home, name = ""): Promise<Module[]> {
    const { source, files, options } = this;
    const importer = {
      source,
      file: from.path,
      listed: () => files.list(source),
      libraries: options.libraries,
    };
    const paths = this.imported.get(statement) ?? modulePaths(statement, importer);
    this.imported.set(statement, paths);
    const found: Module[] = [];
    for (const file of await paths) {
      const text = await this.read(file);
      const mayHold = text?.includes(name) || /\*( from|;|$)|#include "/m.test(text ?? "");
      const module = text !== undefined && mayHold && (await this.open(file));
      if (module && found.push(module) === MAX_PARSED_FOR_A_NAME) break;
    }
    return found;
  }

  /** The declarations of `name` in the project's other files, members included, nearest first. */
  async declaring(name: string, wanted?: (file: string) => boolean): Promise<Definition[]> {
    const isProduct = (file: string): boolean => !isTestFile(this.source.root ?? file, file);
    const modules = await this.matching(declarationOf(name), name, wanted ?? isProduct);
    return modules.flatMap((module) => definitionsIn(module, (one) => one.name === name));
  }

  /** The nearest few other files that hold `word` and match `pattern`. */
  async matching(pattern: RegExp, word: string, wanted: (file: string) => boolean): Promise<Module[]> {
    if (!(await this.files.list(this.source)).some(wanted)) return [];
    const hits = [...(await this.texts())]
      .filter(
        ([file, text]) => text.length <= MAX_CHARACTERS && file !== this.home.path && text.includes(word),
      )
      .filter(([file, text]) => wanted(file) && pattern.test(text))
      .map(([file]) => file);
    const nearby = nearestFirst(this.home.path, hits).slice(0, MAX_PARSED_FOR_A_NAME);
    return (await Promise.all(nearby.map((file) => this.open(file)))).filter((module) => !!module);
  }

  /** Every file of the project in this language or a kindred one. */
  texts(): Promise<Map<string, string>> {
    return (this.corpus ??= this.files.texts(
      this.source,
      (file) => !!kindredLanguage(file, this.home.language),
    ));
  }

  /** What the editor's language service makes of `name`, where it first stands at or below a line. */
  async byService(name: string, fromLine: number): Promise<Definition[]> {
    const { editor } = this.options;
    if (!editor) return [];
    const pattern = mention(name);
    const hits = this.home.lines.flatMap((text, line) =>
      text.includes(name) && pattern.test(text) ? line : [],
    );
    const line = hits.find((hit) => hit >= fromLine) ?? hits[0];
    if (line === undefined) return [];
    const answer = editor.definitions(this.home.path, line, this.home.lines[line]?.search(pattern) ?? 0);
    const [place] = await Promise.race([answer.catch(() => []), setTimeout(SERVICE_DEADLINE_MS, [])]);
    const module = place && (await this.open(place.path));
    if (!place || !module) return [];
    // The name guards against a stale answer, and against a parameter, whose line is its function's.
    return definitionsIn(
      module,
      (one) => one.name === name && one.lines.start <= place.line && place.line < one.lines.end,
    );
  }

  private read(file: string): Promise<string | undefined> {
    const text =
      this.reads.get(file) ?? this.files[this.options.libraries ? "readLibrary" : "read"](this.source, file);
    this.reads.set(file, text);
    return text;
  }

  private open(file: string): Promise<Module | undefined> {
    const language = kindredLanguage(file, this.home.language);
    const parse = (text?: string): Promise<Module> | undefined =>
      language && text !== undefined && text.length <= MAX_CHARACTERS
        ? parseModule(file, text, language)
        : undefined;
    const module = this.modules.get(file) ?? this.read(file).then(parse);
    this.modules.set(file, module);
    return module;
  }
}

const DEFAULT_EXPORT =
  /^(?:export default|module\.exports =) (?:async |abstract )?(?:function\*? ?|class )?([\w$]+)/m;

function wholeImport({ imports, language }: Module, local: string): Import | undefined {
  for (const statement of imports) {
    const imported = statement.bindings.find((binding) => binding.local === local)?.imported;
    if (imported === "*" || (imported && language.id === "rust" && /^[a-z]/.test(local))) return statement;
    // `from shop import money` may name a module too.
    if (imported && language.id === "python") {
      return { ...statement, module: statement.module.replace(/(?<=\w)$/, ".") + imported };
    }
  }
  return undefined;
}

/** The type that a Go or C++ method belongs to, when it is written outside that type. */
export function receiverOf({ signature, name }: Pick<Definition, "signature" | "name">): string | undefined {
  const inGo = /^func \((?:\w+ )?\*?(\w+)/.exec(signature)?.[1];
  return (
    inGo ??
    (signature.includes(`::${name}(`)
      ? mention(name, "(\\w+)(?:<.*>)?::", "\\(").exec(signature)?.[1]
      : undefined)
  );
}

export function isImpl({ signature }: Pick<Definition, "signature">): boolean {
  return /^(unsafe )?impl\b/m.test(signature);
}

/** Whether `module` sees what `file` declares without importing it. */
export function sharesScope({ language, path: own }: Module, file: string): boolean {
  const isPackaged = language.id === "go" || language.id === "java";
  return language.id === "csharp" || (isPackaged && path.dirname(file) === path.dirname(own));
}

/** A cheap sign that a file is worth parsing for `name`. */
function declarationOf(name: string): RegExp {
  const keyword =
    "\\b(?:def|class|function\\*?|interface|type|enum|const|let|var|fn|struct|trait|func|record|static)";
  const forms = [
    mention(name, `${keyword} (?:\\(.*\\) )?`),
    mention(name, "^(?:\\t|\\} |(?:module\\.)?exports\\.)?", "(?:\\s*[:=;]|\\s.*=)"),
    mention(name, "^[ \\t]*(?!return|await|new|else)(?:[\\w:<>,?[\\]]+[ *&]+)+", "\\s*[(=;]"),
    mention(name, "^[ \\t]+", "(?:<.*>)?\\(.*\\{$"),
  ];
  return new RegExp(forms.map(({ source }) => source).join("|"), "mu");
}
