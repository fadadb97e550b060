import { fieldText, type Language } from "./language";

export const csharp: Language = {
  id: "csharp",
  name: "C#",
  extensions: [".cs"],
  grammar: "c-sharp",
  fence: "csharp",
  lineComment: "//",
  indent: "    ",
  blocks: "braces",
  declarations: {
    method_declaration: "function",
    constructor_declaration: "function",
    local_function_statement: "function",
    class_declaration: "type",
    struct_declaration: "type",
    interface_declaration: "type",
    record_declaration: "type",
    enum_declaration: "type",
    property_declaration: "variable",
    field_declaration: "variable",
  },
  wrappers: ["global_statement"],
  partsOf: (node) =>
    node.type === "field_declaration"
      ? { name: fieldText(node.descendantsOfType("variable_declarator")[0], "name") }
      : {},
  placeholder: /^throw new (System\.)?NotImplementedException\b.*$/s,
  staysEmpty: ({ name, parent }) => name === parent?.name,
  readImports: (node) =>
    node.type === "using_directive"
      ? [{ text: node.text, module: /([\w.]+)\s*;/.exec(node.text)?.[1] ?? "", bindings: [] }]
      : [],
  helpers: "after",
};
