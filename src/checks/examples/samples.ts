import { splitAt } from "./scan";

/** Values of one type, as source code. */
export interface Samples {
  /** Three to a parameter, so that two parameters of one type get different values. */
  typical: string[];
  edges: string[];
  /** For the items of a collection, where those should differ from `typical`. */
  items?: string[];
}

export interface TypeContext {
  python: boolean;
  /** What a name stands for, where the file says so. */
  aliases: Map<string, string>;
}

const quoted = (...texts: string[]): string[] => texts.map((text) => JSON.stringify(text));
// Small, so that a naive algorithm still ends. The second parameter's values also serve as indexes.
const INTEGERS: Samples = {
  typical: ["5", "12", "1", "2", "3", "1", "10", "7", "9"],
  edges: ["0", "-3"],
  items: ["3", "1", "2", "8", "5", "14"],
};
const FLOATS: Samples = { typical: ["2.5", "10.0", "0.75", "1.5", "4.0", "0.25"], edges: ["0.0", "-1.5"] };
const TEXTS: Samples = {
  typical: quoted("hello world", "Level 42, Go!", "racecar", "o", "e", "ace"),
  edges: quoted("", " a  B "),
  items: quoted("pear", "apple", "fig", "Kiwi", "plum", "banana"),
};
/** Lists as positions among the items: unsorted, with repeats, sorted, and three more. */
const LISTS = [
  [0, 1, 2],
  [4, 3, 4, 5, 1, 3],
  [1, 2, 4, 3],
  [2, 4, 1],
  [3, 0, 5, 1, 1, 2],
  [5, 4, 0, 2],
];
const MAX_DEPTH = 5;

/** Undefined for a type that does not say what its values look like. */
export function samplesOf(written: string, context: TypeContext, depth = 0): Samples | undefined {
  const { python, aliases } = context;
  const type = bracketed(written);
  const split = (separator: RegExp, text: string): string[] => splitAt(separator, text, python);
  const all = (types: string[], combine: (parts: Samples[]) => Samples | undefined): Samples | undefined => {
    const parts = types.map((part) => samplesOf(part, context, depth + 1));
    return parts.length > 0 && parts.every((part) => part !== undefined) ? combine(parts) : undefined;
  };
  if (depth > MAX_DEPTH || type.includes("=>")) return undefined;
  const options = split(/^\|$/, type);
  if (options.length > 1) return all(options, union);
  const alias =
    aliases.get(type) ?? /^\(([^]*)\)$/.exec(type)?.[1] ?? (type === options[0] ? undefined : options[0]);
  if (alias) return all([alias], union);
  if (type.endsWith("[]")) return all([type.slice(0, -2)], ([items]) => items && list(items, "[", "]"));
  if (/^\{[^]*\}$/.test(type)) {
    const fields = split(/^[,;\n]$/, type.slice(1, -1).replace(/\/\*[^]*?\*\/|\/\/.*/g, ""));
    const parsed = fields.map(
      (field) => /^(?:readonly )?([\w$]+|\[\w+: *string\])\??:([^]+)/.exec(field) ?? [],
    );
    if (parsed[0]?.[1]?.startsWith("["))
      return all(["string", parsed[0][2] ?? ""], (parts) => mapping(parts, "{", "}"));
    const write = (values: string[]): string =>
      `{ ${values.map((value, at) => `${parsed[at]?.[1]}: ${value}`).join(", ")} }`;
    return all(
      parsed.map((field) => field[2] ?? ""),
      (parts) => record(parts, write),
    );
  }

  const [, head = type, inside = ""] = /^([\w.]*?)\.?\[([^]*)\]$/.exec(type) ?? [];
  const name = head.replace(/^(typing|t|collections\.abc|abc)\./, "");
  const parts = split(/^,$/, inside);
  const listOf = (open: string, close: string, empty?: string): Samples | undefined =>
    all(parts.slice(0, 1), ([items]) => items && list(items, open, close, empty));
  if (/^([lL]ist|(Readonly)?Array|(Mutable)?Sequence|Iterable|Collection)$/.test(name))
    return listOf("[", "]");
  if (/^([sS]et|ReadonlySet)$/.test(name))
    return python ? listOf("{", "}", "set()") : listOf("new Set([", "])");
  if (/^([dD]ict|(Mutable)?Mapping|Record)$/.test(name)) return all(parts, (pair) => mapping(pair, "{", "}"));
  if (/^(Readonly)?Map$/.test(name)) return all(parts, (pair) => mapping(pair, "new Map([", "])"));
  if (/^[tT]uple$/.test(name) && parts[1] === "...") return listOf("(", ",)", "()");
  if (/^[tT]uple$/.test(name))
    return all(parts, (fields) =>
      record(fields, (values) => `(${values.join(", ")},)`.replace(/(, .*),\)$/, "$1)")),
    );
  if (name === "") return all(parts, (fields) => record(fields, (values) => `[${values.join(", ")}]`));
  if (name === "Optional") return all([...parts, "None"], union);
  if (/^(Union|Readonly)$/.test(name)) return all(parts, union);
  if (name === "Literal") return { typical: parts, edges: [] };
  return simple(type, context, depth);
}

function simple(type: string, context: TypeContext, depth: number): Samples | undefined {
  if (type === "int" || type === "number") return INTEGERS;
  if (type === "float") return FLOATS;
  if (type === "str" || type === "string") return TEXTS;
  if (type === "bool") return { typical: ["True", "False"], edges: [] };
  if (type === "boolean") return { typical: ["true", "false"], edges: [] };
  if (type === "bigint")
    return { typical: INTEGERS.typical.map((value) => `${value}n`), edges: ["0n", "-3n"] };
  if (type === "bytes") return { typical: TEXTS.typical.map((value) => `b${value}`), edges: ['b""'] };
  if (/^(None|null|undefined)$/.test(type)) return { typical: [], edges: [type] };
  if (!/^(["']|-?\d|(true|false)$)/.test(type)) return undefined;
  // In Python a quoted type is a forward reference, and in TypeScript a literal.
  return context.python ? samplesOf(type.slice(1, -1), context, depth + 1) : { typical: [type], edges: [] };
}

/** Angle brackets as square ones, which the scanner pairs. */
function bracketed(type: string): string {
  return type
    .trim()
    .replace(/^readonly /, "")
    .replace(/(["']).*?\1|=>|[<>]/g, (found) => ({ "<": "[", ">": "]" })[found] ?? found);
}

export function pick(values: string[], index: number): string {
  return values[index % values.length] ?? "";
}

function union(options: Samples[]): Samples | undefined {
  const mixed = (lists: string[][]): string[] => [
    ...new Set([0, 1, 2, 3, 4, 5].flatMap((index) => lists.flatMap((values) => values[index] ?? []))),
  ];
  const typical = mixed(options.map((option) => option.typical));
  const items = mixed(options.map((option) => option.items ?? option.typical));
  return typical.length > 0
    ? { typical, items, edges: mixed(options.map((option) => option.edges)) }
    : undefined;
}

function list(
  { typical, items = typical, edges }: Samples,
  open: string,
  close: string,
  empty = open + close,
): Samples {
  const write = (values: string[]): string => open + values.join(", ") + close;
  const lists = LISTS.map((positions) => positions.map((position) => pick(items, position)));
  return {
    typical: lists.map(write),
    items: lists.map((values) => write(values.slice(0, 2))),
    edges: [empty, write([pick(items, 0), ...edges]), write([pick(items, 4)])],
  };
}

function mapping([keys, values]: Samples[], open: string, close: string): Samples | undefined {
  if (!keys || !values) return undefined;
  const entries = (keys.items ?? keys.typical).map((key, index) => {
    const value = pick(values.items ?? values.typical, index);
    return open === "{" ? `${key}: ${value}` : `[${key}, ${value}]`;
  });
  const write = (from: number, to: number): string => open + entries.slice(from, to).join(", ") + close;
  return {
    typical: [write(0, 3), write(1, 6), write(0, 1), write(1, 4), write(0, 2), write(0, 4)],
    edges: [open + close],
  };
}

function record(fields: Samples[], write: (values: string[]) => string): Samples {
  const typical = LISTS.map((_, index) =>
    write(fields.map((field, position) => pick(field.items ?? field.typical, index + position))),
  );
  return { typical, edges: [write(fields.map((field) => field.edges[0] ?? pick(field.typical, 0)))] };
}
