import type { Node } from "@vscode/tree-sitter-wasm";
import { childrenOf, fieldText, type FoundImport, importTable, type Language } from "./language";

const from = (module: string, names: string): Record<string, string> =>
  importTable(names, (name) => `from ${module} import ${name}`);

export const python: Language = {
  id: "python",
  name: "Python",
  extensions: [".py", ".pyw"],
  grammar: "python",
  fence: "python",
  lineComment: "#",
  indent: "    ",
  blocks: "indentation",
  declarations: { function_definition: "function", class_definition: "type", assignment: "variable" },
  wrappers: ["decorated_definition", "expression_statement"],
  partsOf(node) {
    if (node.type !== "assignment") return {};
    const left = node.childForFieldName("left");
    return left?.type === "identifier" ? { name: left.text } : null;
  },
  readParameter(node) {
    if (node.type.endsWith("separator")) return [];
    const name = /[^\s:=*]+/.exec(node.text)?.[0] ?? "";
    return [
      { name, type: fieldText(node, "type"), optional: /^\*/.test(node.text) || /default/.test(node.type) },
    ];
  },
  placeholder: /^(pass|\.\.\.|raise NotImplemented(Error)?\b.*)$/s,
  staysEmpty: ({ signature, parent }) =>
    /^\s*@[\w.]*(abstract\w+|overload)\b/m.test(signature) || /\bProtocol\b/.test(parent?.signature ?? ""),
  readImports,
  narrowImport(statement, bindings) {
    if (statement.text.startsWith("import")) return statement.text;
    const names = bindings.map(({ local, imported }) =>
      local === imported ? local : `${imported} as ${local}`,
    );
    return `from ${statement.module} import ${names.join(", ")}`;
  },
  knownImports: {
    ...importTable(
      "base64 bisect collections copy csv functools hashlib heapq itertools json math operator os random re " +
        "statistics string sys textwrap time unicodedata uuid",
      (name) => `import ${name}`,
    ),
    ...from("typing", "Any Callable Dict Iterable Iterator List Optional Sequence Set Tuple Union"),
    ...from("collections", "Counter OrderedDict defaultdict deque namedtuple"),
    ...from("itertools", "accumulate combinations groupby permutations zip_longest"),
    ...from("functools", "cmp_to_key lru_cache reduce"),
    ...from("math", "ceil floor gcd isqrt sqrt"),
    ...from("decimal", "Decimal"),
    ...from("fractions", "Fraction"),
    ...from("pathlib", "Path"),
  },
  preamble: /^[rR]?("""|''')/,
  helpers: "nested",
  runs: true,
};

function readImports(node: Node): FoundImport[] {
  if (!/^(future_)?import(_from)?_statement$/.test(node.type)) return [];
  const names = node.childrenForFieldName("name").map((name) => ({
    imported: fieldText(name, "name") ?? name?.text ?? "",
    alias: fieldText(name, "alias"),
    written: name?.text,
  }));
  if (node.type === "import_statement") {
    return names.map(({ imported, alias, written }) => ({
      text: `import ${written}`,
      module: imported,
      bindings: [{ local: alias ?? imported.replace(/\..*/, ""), imported: "*" }],
    }));
  }
  const wildcard = childrenOf(node).some((child) => child.type === "wildcard_import");
  const bindings = wildcard
    ? []
    : names.map(({ imported, alias }) => ({ local: alias ?? imported, imported }));
  return [{ text: node.text, module: fieldText(node, "module_name") ?? "__future__", bindings }];
}
