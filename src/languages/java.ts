import { fieldText, importTable, type Language } from "./language";

export const java: Language = {
  id: "java",
  name: "Java",
  extensions: [".java"],
  grammar: "java",
  fence: "java",
  lineComment: "//",
  indent: "    ",
  blocks: "braces",
  declarations: {
    method_declaration: "function",
    constructor_declaration: "function",
    class_declaration: "type",
    interface_declaration: "type",
    enum_declaration: "type",
    record_declaration: "type",
    field_declaration: "variable",
  },
  wrappers: [],
  partsOf: (node) =>
    node.type === "field_declaration"
      ? { name: fieldText(node.childForFieldName("declarator"), "name") }
      : {},
  placeholder: /^throw new (UnsupportedOperationException\b|\w+\(.*(todo|implement)).*$/is,
  staysEmpty: ({ name, parent, parameters }) => name === parent?.name && parameters.length === 0,
  readImports(node) {
    const [, module, name] = /^import\s+(?:static\s+)?([\w.]+)\.([\w*]+)\s*;$/.exec(node.text) ?? [];
    if (!module || !name) return [];
    return [{ text: node.text, module, bindings: name === "*" ? [] : [{ local: name, imported: name }] }];
  },
  knownImports: {
    ...importTable(
      "ArrayDeque ArrayList Arrays Collections Comparator Deque HashMap HashSet LinkedHashMap LinkedList List " +
        "Map Objects Optional Set TreeMap TreeSet",
      (name) => `import java.util.${name};`,
    ),
    ...importTable("Collectors IntStream", (name) => `import java.util.stream.${name};`),
  },
  preamble: /^package\b/,
  helpers: "after",
};
