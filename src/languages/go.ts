import { fieldText, importTable, type Language } from "./language";

export const go: Language = {
  id: "go",
  name: "Go",
  extensions: [".go"],
  grammar: "go",
  fence: "go",
  lineComment: "//",
  indent: "\t",
  blocks: "braces",
  declarations: {
    function_declaration: "function",
    method_declaration: "function",
    type_spec: "type",
    var_spec: "variable",
    const_spec: "variable",
  },
  wrappers: ["type_declaration", "var_declaration", "const_declaration"],
  readParameter: (node) =>
    node.childrenForFieldName("name").map((name) => ({
      name: name?.text ?? "",
      type: fieldText(node, "type"),
      optional: node.type.startsWith("variadic"),
    })),
  placeholder: /^panic\(.*(todo|implement|stub).*\)$/is,
  readImports: (node) =>
    (node.type === "import_declaration" ? node.descendantsOfType("import_spec") : []).flatMap((spec) => {
      if (!spec) return [];
      const module = fieldText(spec, "path")?.slice(1, -1) ?? "";
      const local = fieldText(spec, "name") ?? module.replace(/\/v\d+$/, "").replace(/.*\//, "");
      return [{ node: spec, text: `import ${spec.text}`, module, bindings: [{ local, imported: "*" }] }];
    }),
  knownImports: importTable(
    "bufio bytes errors fmt io maps math os regexp slices sort strconv strings sync time unicode " +
      "encoding/json math/rand path/filepath unicode/utf8",
    (name) => `import "${name}"`,
  ),
  preamble: /^package\b/,
  helpers: "after",
};
