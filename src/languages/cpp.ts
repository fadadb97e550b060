import type { Node } from "@vscode/tree-sitter-wasm";
import { childrenOf, fieldText, type Language } from "./language";

export const cpp: Language = {
  id: "cpp",
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".hpp", ".hh"],
  grammar: "cpp",
  fence: "cpp",
  lineComment: "//",
  indent: "    ",
  blocks: "braces",
  declarations: {
    function_definition: "function",
    class_specifier: "type",
    struct_specifier: "type",
    enum_specifier: "type",
    type_definition: "type",
    declaration: "variable",
    preproc_def: "variable",
    preproc_function_def: "variable",
    field_declaration: "variable",
  },
  wrappers: ["template_declaration"],
  partsOf(node) {
    if (node.type.endsWith("specifier")) return node.childForFieldName("body") ? {} : null;
    const chain = declarators(node);
    const parameters = chain
      .find((link) => link.type === "function_declarator")
      ?.childForFieldName("parameters");
    const name = chain.at(-1)?.text.replace(/.*::/s, "");
    return parameters ? { kind: "function", name, parameters } : { name };
  },
  readParameter(node) {
    const name = declarators(node).at(-1)?.text;
    return name ? [{ name, type: fieldText(node, "type"), optional: node.type.startsWith("optional") }] : [];
  },
  placeholder: /^(abort\(\);|assert\((0|false)\b.*|throw\b.*(todo|implement).*)$/is,
  staysEmpty: ({ name, parent }) => name.startsWith("~") || name === parent?.name,
  readImports: (node) =>
    node.type === "preproc_include"
      ? [{ text: node.text.trim(), module: fieldText(node, "path")?.slice(1, -1) ?? "", bindings: [] }]
      : [],
  preamble: /^#\s*pragma once/,
  helpers: "before",
};

/** The C++ grammar reads C as well. */
export const c: Language = { ...cpp, id: "c", name: "C", extensions: [".c", ".h"], fence: "c" };

/** From the outermost declarator, such as `*f(int n)`, down to the name. */
function declarators(node: Node): Node[] {
  const inner =
    node.type === "reference_declarator" ? childrenOf(node)[0] : node.childForFieldName("declarator");
  return inner ? [inner, ...declarators(inner)] : [];
}
