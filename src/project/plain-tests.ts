import type { Node } from "@vscode/tree-sitter-wasm";
import { childrenOf, fieldText } from "../languages/language";
import { nodesOfType } from "../languages/nodes";
import { namesIn } from "./words";

const MAX_ROWS = 4;
/** Anything in a file that may change what a call gives, from outside the test's own lines. */
const HIDDEN_STATE =
  /autouse|\bpytestmark\b|\b(jest|vi)\.(mock|doMock|useFakeTimers)|\bdef (setup|setUp|teardown)_?[mM]odule/;
const HOOK = /^(@\w+\s+)?(def (setUp\w*|setup_\w+)|before(Each|All)?)\(/;

/** The statements of each test that holds one of `words`, always runs, and has no fixture or set-up hook. */
export function plainTests(root: Node, words: string[]): string[][] {
  if (HIDDEN_STATE.test(root.text)) return [];
  return nodesOfType(root, ["function_definition", "call_expression"]).flatMap((test) => {
    const body = bodyOf(test);
    if (!body || !words.some((word) => body.text.includes(word))) return [];
    const isDecorated = test.parent?.type === "decorated_definition";
    if (!isUnconditional(isDecorated ? test.parent : test)) return [];
    // An indented string of several lines would have lost its indentation above.
    if (nodesOfType(body, ["string", "template_string"]).some(({ text }) => text.includes("\n"))) return [];
    const parameters = namesIn(fieldText(test, "parameters") ?? "").filter((name) => name !== "self");
    const rows = isDecorated
      ? rowsOf(test.parent, parameters)
      : parameters.length > 0
        ? []
        : [new Map<string, Node>()];
    return rows.map((row) => statementsOf(body, row));
  });
}

/** A row's values stand in for their names, but for one that could be changed between two uses. */
function statementsOf(body: Node, row: Map<string, Node>): string[] {
  const uses = (within: Node): Node[] =>
    nodesOfType(within, ["identifier"]).filter(
      ({ text, id, parent }) =>
        row.has(text) && !["name", "attribute"].some((field) => parent?.childForFieldName(field)?.id === id),
    );
  const isInlined = (name: string): boolean =>
    !nodesOfType(body, ["interpolation"]).length &&
    (/^(string|integer|float|true|false|none)$/.test(row.get(name)?.type ?? "") ||
      (!row.get(name)?.type.endsWith("operator") &&
        uses(body).filter(({ text }) => text === name).length === 1));
  const assignments = [...row]
    .filter(([name]) => !isInlined(name))
    .map(([name, value]) => `${name} = ${value.text}`);
  const statements = (body.type.endsWith("block") ? childrenOf(body) : [body])
    .filter((one) => one.firstChild?.type !== "string")
    .map((one) =>
      uses(one)
        .filter(({ text }) => isInlined(text))
        .reduceRight(
          (code, { text, startIndex, endIndex }) =>
            code.slice(0, startIndex - one.startIndex) +
            row.get(text)?.text +
            code.slice(endIndex - one.startIndex),
          one.text,
        )
        .replaceAll(`\n${" ".repeat(one.startPosition.column)}`, "\n"),
    );
  return [...assignments, ...statements];
}

function bodyOf(node: Node): Node | null | undefined {
  if (node.type === "function_definition") {
    return fieldText(node, "name")?.startsWith("test") ? node.childForFieldName("body") : undefined;
  }
  const isTest = /^(it|test)$/.test(fieldText(node, "function") ?? "");
  const parts = isTest ? childrenOf(node.childForFieldName("arguments")) : [];
  return parts.length === 2 ? parts[1]?.childForFieldName("body") : undefined;
}

/** The rows of a lone `parametrize`. Any other decorator may change the test. */
function rowsOf(decorated: Node, parameters: string[]): Map<string, Node>[] {
  const [decorator, ...rest] = childrenOf(decorated);
  if (rest.length > 1 || !decorator?.text.startsWith("@pytest.mark.parametrize(")) return [];
  const [heading, table, extra] = childrenOf(decorator.firstNamedChild?.childForFieldName("arguments"));
  const names = namesIn(heading?.text ?? "");
  if (extra || table?.type !== "list" || parameters.some((name) => !names.includes(name))) return [];
  const isBare = names.length === 1 && heading?.type === "string" && !heading.text.includes(",");
  return childrenOf(table)
    .filter((row) => !/pytest\.|"""|'''/.test(row.text) && (isBare || /^(tuple|list)$/.test(row.type)))
    .slice(0, MAX_ROWS)
    .map(
      (row) => new Map((isBare ? [row] : childrenOf(row)).map((value, index) => [names[index] ?? "", value])),
    );
}

function isUnconditional(test: Node): boolean {
  for (let node = test.parent; node; node = node.parent) {
    if (/^(decorated|if|for|while|with|try|function_d)/.test(node.type)) return false;
    if (node.type === "call_expression" && !/^(describe|suite)$/.test(fieldText(node, "function") ?? ""))
      return false;
    if (childrenOf(node).some((sibling) => HOOK.test(sibling.text))) return false;
  }
  return true;
}
