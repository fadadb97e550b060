import type { Node } from "@vscode/tree-sitter-wasm";
import { codeOf } from "../checks/examples/code";
import { readExamples } from "../checks/examples/read";
import type { Callee, Example } from "../engine/ports/checks";
import { childrenOf, fieldText } from "../languages/language";
import { nodesOfType } from "../languages/nodes";
import { loadSyntax } from "../languages/syntax";
import type { Module } from "./module";
import { isTestFile } from "./paths";
import { withoutSecrets } from "./secrets";
import type { Symbols } from "./symbols";
import { mention, NAME } from "./words";

const MAX_EXAMPLES = 6;
const MAX_LENGTH = 300;
/** Anything in a file that may change what a call gives, from outside the test's own lines. */
const HIDDEN_STATE =
  /autouse|\bpytestmark\b|\b(jest|vi)\.(mock|doMock|useFakeTimers)|\bdef (setup|setUp|teardown)_?[mM]odule/;
const HOOK = /\b(def (setUp\w*|setup_\w+)|before(Each|All)?)\(/;
const ASSERTION = /^(await )?((self\.)?assert|expect\(|with (self\.assertR|pytest\.r)aises\()/;
const BUILT_IN = new Set(
  (
    "self assert expect pytest undefined NaN Infinity Math Number String Array Object Map Set JSON " +
    "len list dict set frozenset tuple str int float bool bytes range sorted round abs min max sum repr"
  ).split(" "),
);

/** Assertions that need nothing but the callee's own file, from tests that import it from there. */
export async function examplesInTests(symbols: Symbols, callee: Callee): Promise<Example[]> {
  const { source, home } = symbols;
  if (!home.language.runs) return [];
  const isTest = (file: string): boolean => isTestFile(source.root ?? file, file);
  const examples = new Map<string, Example>();
  for (const module of await symbols.matching(mention(callee.owner ?? callee.name), callee.name, isTest)) {
    if (HIDDEN_STATE.test(module.text)) continue;
    const spellings = await spellingsIn(module, symbols);
    if (![...spellings.values()].includes(callee.owner ?? callee.name)) continue;
    const syntax = await loadSyntax(module.language);
    const known = new Set(spellings.values());
    const foreign = [
      ...module.outline.declarations.filter((one) => !one.parent).map(({ name }) => name),
      ...localsOf(module),
    ].filter((name) => !spellings.has(name) && !/^(assert|expect|pytest)$/.test(name));
    for (const written of syntax.read(module.text, (root) => plainTests(root, callee.name, spellings))) {
      const usable: string[] = [];
      const bound = new Set<string>();
      for (const [original, statement] of written.map((one) => [one, respelt(one, spellings)] as const)) {
        const [before, code] = [original, statement].map((text) => syntax.read(text, codeOf));
        const isOurs = (name: string): boolean => bound.has(name) || !!code?.binds.has(name);
        const isKnown = (name: string): boolean =>
          isOurs(name) || known.has(name) || BUILT_IN.has(name) || /^\w+Error$/.test(name);
        const isNamesake = (name: string): boolean => foreign.includes(name) && !!before?.reads.has(name);
        if (!code || [...code.reads].some((name) => !isKnown(name) || isNamesake(name))) break;
        if (
          [...code.binds].some((name) => known.has(name)) ||
          !staysOnTrack(statement, usable, bound, callee)
        )
          break;
        for (const name of code.binds) bound.add(name);
        usable.push(statement);
      }
      for (const example of (await readExamples(source, usable.join("\n"), callee, "test")).examples) {
        const text = `${example.setup ?? ""}\n${example.expression}\n${example.expected.text}`;
        if (text.length <= MAX_LENGTH && text === withoutSecrets(text)) examples.set(text, example);
      }
      if (examples.size >= MAX_EXAMPLES) return [...examples.values()].slice(0, MAX_EXAMPLES);
    }
  }
  return [...examples.values()];
}

/** Whether an example that follows this statement would see the same objects as the test does. */
function staysOnTrack(
  statement: string,
  earlier: string[],
  bound: Set<string>,
  { name, owner }: Callee,
): boolean {
  const callsOnLocal = [...bound].some((local) => mention(local, "", "(\\.\\w+)+\\(").test(statement));
  const receiver = new RegExp(`(${NAME})?\\.${name.replaceAll("$", "\\$")}\\b`, "u").exec(statement);
  if (owner && receiver) {
    const made = mention(
      owner,
      `${receiver[1] && receiver[1] !== owner ? `\\b${receiver[1]} = (?:new )?` : ""}`,
    );
    if (![...earlier, statement].some((one) => made.test(one))) return false;
  }
  // An assertion about something else is left out, and with it whatever it changed.
  if (ASSERTION.test(statement)) return mention(name).test(statement) || !callsOnLocal;
  return (
    /^(const |let |var )?[\w$]+(: [^=]+)? = /.test(statement) ||
    bound.has(/^[\w$]+(?=\.)/.exec(statement)?.[0] ?? "")
  );
}

/** How a test file writes the names of the callee's file: an alias, or `money.to_cents`. */
async function spellingsIn(module: Module, symbols: Symbols): Promise<Map<string, string>> {
  const spellings = new Map<string, string>();
  const own = symbols.home.outline.declarations.filter((one) => !one.parent).map(({ name }) => name);
  for (const { module: from, bindings } of module.imports) {
    for (const { local, imported } of bindings) {
      const [found] =
        imported === "default" || imported === "*" || own.includes(imported)
          ? await symbols.inScope(local, module)
          : [];
      if (found?.module === symbols.home) spellings.set(local, found.name);
      const prefix = from.startsWith(`${local}.`) && imported === "*" ? from : local;
      for (const name of own.filter((one) => module.text.includes(`${prefix}.${one}`))) {
        const [member] = await symbols.inModule(local, name, module);
        if (member?.module === symbols.home) spellings.set(`${prefix}.${name}`, name);
      }
    }
  }
  return spellings;
}

function localsOf({ imports }: Module): string[] {
  return imports.flatMap(({ bindings }) => bindings.map(({ local }) => local));
}

function respelt(statement: string, spellings: Map<string, string>): string {
  return [...spellings].reduce(
    (text, [written, name]) =>
      text.replace(new RegExp(mention(written, "(?<![.\"'])").source, "gu"), () => name),
    statement,
  );
}

/** The statements of each test that always runs, and that takes no fixture and has no set-up hook. */
function plainTests(root: Node, name: string, spellings: Map<string, string>): string[][] {
  const names = [name, ...[...spellings].filter(([, real]) => real === name).map(([written]) => written)];
  const tests = nodesOfType(root, ["function_definition", "call_expression"]).flatMap((node) => {
    const body = bodyOfTest(node);
    return body && names.some((one) => body.text.includes(one)) && isUnconditional(node) ? [body] : [];
  });
  return tests.map((body) =>
    (body.type.endsWith("block") ? childrenOf(body) : [body])
      .filter((one) => one.firstChild?.type !== "string")
      .map((one) => one.text.replaceAll(`\n${" ".repeat(one.startPosition.column)}`, "\n")),
  );
}

function bodyOfTest(node: Node): Node | null | undefined {
  if (node.type === "function_definition") {
    const isPlain =
      fieldText(node, "name")?.startsWith("test") &&
      /^\((self)?\)$/.test(fieldText(node, "parameters") ?? "");
    return isPlain ? node.childForFieldName("body") : undefined;
  }
  const parts = /^(it|test)$/.test(fieldText(node, "function") ?? "")
    ? childrenOf(node.childForFieldName("arguments"))
    : [];
  return parts.length === 2 ? parts[1]?.childForFieldName("body") : undefined;
}

function isUnconditional(test: Node): boolean {
  for (let node = test.parent; node; node = node.parent) {
    if (/^(decorated|if|for|while|with|try|function_d)/.test(node.type)) return false;
    if (node.type === "call_expression" && !/^(describe|suite)$/.test(fieldText(node, "function") ?? ""))
      return false;
    if (childrenOf(node).some((sibling) => HOOK.test(sibling.text.slice(0, 40).split("\n")[0] ?? "")))
      return false;
  }
  return true;
}
