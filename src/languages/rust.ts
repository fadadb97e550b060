import { fieldText, importTable, type Language } from "./language";

// Code needs these in scope without ever naming them.
const TRAITS = /^(\*|self|BufRead|FromIterator|FromStr|Hash|Hasher|Itertools|Read|Rng|Seek|Write)$/;

export const rust: Language = {
  id: "rust",
  name: "Rust",
  extensions: [".rs"],
  grammar: "rust",
  fence: "rust",
  lineComment: "//",
  indent: "    ",
  blocks: "braces",
  declarations: {
    function_item: "function",
    function_signature_item: "function",
    struct_item: "type",
    enum_item: "type",
    trait_item: "type",
    impl_item: "type",
    type_item: "type",
    const_item: "variable",
    static_item: "variable",
  },
  wrappers: [],
  partsOf: (node) =>
    node.type === "impl_item" ? { name: fieldText(node, "type")?.replace(/<.*/s, "") } : {},
  readParameter: (node) => [
    { name: fieldText(node, "pattern") ?? "self", type: fieldText(node, "type"), optional: false },
  ],
  placeholder: /^(todo|unimplemented)!\(.*\);?$/s,
  readImports(node) {
    if (node.type !== "use_declaration") return [];
    const path = fieldText(node, "argument") ?? "";
    const names = [...path.matchAll(/([\w*]+)(?:\s+as\s+(\w+))?\s*(?=[,}]|$)/g)];
    const bindings = names.map(([, imported = "", alias]) => ({ local: alias ?? imported, imported }));
    const module = path.replace(/::(\{.*|[^:]*)$/s, "");
    return [
      { text: node.text, module, bindings: bindings.some(({ local }) => TRAITS.test(local)) ? [] : bindings },
    ];
  },
  knownImports: importTable(
    "BTreeMap BTreeSet BinaryHeap HashMap HashSet VecDeque",
    (name) => `use std::collections::${name};`,
  ),
  preamble: /^(#!\[|\/\/!)/,
  helpers: "nested",
};
