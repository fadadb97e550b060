import type { LineRange } from "../../lines";
import type { Callee, Candidate, Example } from "./checks";

export interface Source {
  /** Absolute, or just a name for a document that is not on disk. */
  path: string;
  /** The editor's language identifier, such as `python` or `typescriptreact`. */
  language: string;
  /** Inside the engine always with LF line ends and no byte order mark. */
  text: string;
  /** The workspace folder. Without one, no other file is read. */
  root?: string;
  /** Whether the project's compilers, linters and formatters may be started. */
  trusted: boolean;
}

/** Code that the model is shown. */
export interface Snippet {
  /** Relative to the root, with forward slashes. */
  path: string;
  /** What it is, for the panel: "imports", "class Cart". */
  label: string;
  text: string;
}

export interface Lookup {
  action: "definition" | "members" | "usages" | "tests";
  symbol: string;
}

export interface Project {
  /** What a model needs to write `lines`, within a token budget. Never the lines themselves. */
  gather(source: Source, lines: LineRange, instruction: string): Promise<Snippet[]>;
  lookUp(source: Source, lines: LineRange, lookup: Lookup): Promise<Snippet[]>;
  /** Those of `names` that the project declares. */
  declared(source: Source, names: string[]): Promise<string[]>;
  /** Plain assertions about the callee in the project's tests. */
  examplesInTests(source: Source, callee: Callee): Promise<Example[]>;
  /** The draft's lines in the project's format, or undefined where the project has no formatter. */
  format(candidate: Candidate, signal: AbortSignal): Promise<string | undefined>;
}

/** What only an editor knows. The terminal has none. */
export interface EditorServices {
  /** The text of each unsaved document, by absolute path. */
  unsavedBuffers(): Promise<Record<string, string>>;
  /** Where the language service says that the symbol at a position is defined. Counts from 0. */
  definitions(path: string, line: number, column: number): Promise<{ path: string; line: number }[]>;
}
