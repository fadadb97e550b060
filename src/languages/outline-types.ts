import type { LineRange } from "../lines";

/** What a file declares, as plain data. Offsets count UTF-16 units, as JavaScript's strings do. */
export interface Outline {
  /** In order of position, nested ones included. */
  declarations: Declaration[];
  /** Top-level imports. */
  imports: Import[];
  /** Runs of comments that stand on lines of their own. */
  comments: LineRange[];
  /** Lines that begin inside a string, where indentation is content. */
  stringLines: Set<number>;
  errors: { line: number; message: string }[];
}

export interface Declaration {
  /** A `type` is a class, struct, interface, enum, alias or impl block. A `variable` is a global or a field. */
  kind: "function" | "type" | "variable";
  name: string;
  parent?: Declaration;
  /** With decorators and `export`, without the comment above. */
  lines: LineRange;
  /** The first line of the comment above it, or `lines.start`. */
  docStart: number;
  /** Offsets of the same text as `lines`. */
  span: Span;
  /** The text before the body, or all of it where there is no body. */
  signature: string;
  /** With its braces, where the language has them. */
  body?: Span;
  /** A docstring at the start of the body. */
  docstring?: Span;
  parameters: Parameter[];
  /** A function whose body has yet to be written. Abstract methods, protocols and overloads are not. */
  isStub: boolean;
  /** Every identifier in it, its own name excepted. */
  uses: Set<string>;
}

export interface Span {
  from: number;
  to: number;
}

export interface Parameter {
  name: string;
  type?: string;
  /** It has a default, or takes the rest. */
  optional: boolean;
}

export interface Import {
  lines: LineRange;
  /** A statement that imports this and nothing else. */
  text: string;
  /** As written: `os.path`, `./money`, `.sibling`. */
  module: string;
  /** `imported` is `*` for the module itself or all of it, and `default` for a default export. */
  bindings: { local: string; imported: string }[];
}
