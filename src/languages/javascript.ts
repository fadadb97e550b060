import type { Node } from "@vscode/tree-sitter-wasm";
import { childrenOf, fieldText, type FoundImport, type Language, type Parts } from "./language";
import type { Import } from "./outline-types";

export const javascript: Language = {
  id: "javascript",
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  grammar: "javascript",
  fence: "javascript",
  lineComment: "//",
  indent: "  ",
  blocks: "braces",
  declarations: {
    function_declaration: "function",
    generator_function_declaration: "function",
    method_definition: "function",
    class_declaration: "type",
    variable_declarator: "variable",
    field_definition: "variable",
    assignment_expression: "function",
    pair: "function",
  },
  wrappers: ["export_statement", "lexical_declaration", "variable_declaration", "expression_statement"],
  partsOf,
  readParameter(node) {
    const pattern = node.childForFieldName("pattern") ?? node.childForFieldName("left") ?? node;
    const optional =
      /^(optional_parameter|assignment_pattern)$/.test(node.type) || !!fieldText(node, "value");
    return [
      {
        name: pattern.text.replace(/^\.\.\./, ""),
        type: fieldText(node, "type")?.replace(/^:\s*/, ""),
        optional: optional || pattern.type === "rest_pattern",
      },
    ];
  },
  placeholder: /^(\.\.\.|throw\b.*(todo|implement|stub).*)$/is,
  staysEmpty: ({ name, parameters, signature }) =>
    name === "constructor" &&
    (parameters.length === 0 || /\b(private|protected|public|readonly)\b/.test(signature)),
  readImports,
  narrowImport(statement, bindings) {
    const named = bindings.every(({ imported }) => imported !== "*" && imported !== "default");
    if (!named || !statement.text.startsWith("import")) return statement.text;
    const names = bindings.map(({ local, imported }) =>
      local === imported ? local : `${imported} as ${local}`,
    );
    return statement.text.replace(
      /^(import\s+(?:type\s+)?)[^{]*\{[^}]*\}/,
      (_, head) => `${head}{ ${names.join(", ")} }`,
    );
  },
  preamble: /^(#!|["']use \w+["'])/,
  helpers: "nested",
  runs: true,
};

export const jsx: Language = { ...javascript, id: "javascriptreact", extensions: [".jsx"], fence: "jsx" };

function partsOf(node: Node): Partial<Parts> | null {
  const [name, value] = [
    ["name", "property", "key", "left"],
    ["value", "right"],
  ].map((fields) => fields.map((field) => node.childForFieldName(field)).find(Boolean));
  if (value && /^(arrow_function|function_expression|generator_function)$/.test(value.type)) {
    return {
      kind: "function",
      name: fieldText(name, "property") ?? name?.text,
      body: value.childForFieldName("body"),
      parameters: value.childForFieldName("parameters") ?? value.childForFieldName("parameter"),
    };
  }
  const declaresNothing = /^(pair|assignment_expression)$/.test(node.type) || name?.type.endsWith("pattern");
  return declaresNothing ? null : { name: name?.text };
}

function readImports(node: Node): FoundImport[] {
  if (node.type === "import_statement") {
    const bindings = childrenOf(childrenOf(node).find((child) => child.type === "import_clause")).flatMap(
      bindingsOf,
    );
    return [{ text: node.text, module: fieldText(node, "source")?.slice(1, -1) ?? "", bindings }];
  }
  const declarator = node.type.endsWith("_declaration") ? childrenOf(node)[0] : undefined;
  if (declarator?.type !== "variable_declarator") return [];
  const module = /^require\(["']([^"']+)["']\)$/.exec(fieldText(declarator, "value") ?? "")?.[1];
  const name = declarator.childForFieldName("name");
  if (!module || !name) return [];
  const bindings =
    name.type === "identifier"
      ? [{ local: name.text, imported: "*" }]
      : childrenOf(name).map((part) => ({
          local: fieldText(part, "value") ?? part.text,
          imported: fieldText(part, "key") ?? part.text,
        }));
  return [{ text: node.text, module, bindings }];
}

function bindingsOf(clause: Node): Import["bindings"] {
  if (clause.type === "identifier") return [{ local: clause.text, imported: "default" }];
  return childrenOf(clause).map((part) => {
    const imported = fieldText(part, "name") ?? "*";
    return { local: fieldText(part, "alias") ?? fieldText(part, "name") ?? part.text, imported };
  });
}
