import { type Code, codeOf } from "../checks/examples/code";
import { readExamples } from "../checks/examples/read";
import type { Callee, Example } from "../engine/ports/checks";
import { loadSyntax } from "../languages/syntax";
import type { Module } from "./module";
import { isTestFile } from "./paths";
import { plainTests } from "./plain-tests";
import { withoutSecrets } from "./secrets";
import type { Symbols } from "./symbols";
import { mention, NAME } from "./words";

const MAX_EXAMPLES = 6;
const MAX_LENGTH = 300;
const ASSERTION = /^(await )?((self\.)?assert|expect\(|with (self\.assertR|pytest\.r)aises\()/;
const BUILT_IN = new Set(
  (
    "self assert expect pytest undefined NaN Infinity Math Number String Array Object Map Set JSON " +
    "len list dict set frozenset tuple str int float bool bytes range sorted round abs min max sum repr"
  ).split(" "),
);

/** A test file, and how it writes the names of the callee's file: by an alias, or as `money.to_cents`. */
interface TestFile {
  module: Module;
  spellings: Map<string, string>;
  parse(code: string): Code | undefined;
}

/** Assertions that need nothing but the callee's own file, from tests that import it from there. */
export async function examplesInTests(symbols: Symbols, callee: Callee): Promise<Example[]> {
  const { source, home } = symbols;
  if (!home.language.runs) return [];
  const isTest = (file: string): boolean => isTestFile(source.root ?? file, file);
  const subject = callee.owner ?? callee.name;
  const examples = new Map<string, Example>();
  for (const module of await symbols.matching(mention(subject), callee.name, isTest)) {
    const spellings = await spellingsIn(module, symbols);
    const written = [...spellings.keys()].filter((one) => spellings.get(one) === subject);
    if (written.length === 0) continue;
    const syntax = await loadSyntax(module.language);
    const file = {
      module,
      spellings,
      parse: (code: string) => syntax.read(code, codeOf),
    };
    for (const test of syntax.read(module.text, (root) =>
      plainTests(root, callee.owner ? [callee.name] : written),
    )) {
      const usable = selfContainedStart(test, file, callee).join("\n");
      for (const example of (await readExamples(source, usable, callee, "test")).examples) {
        const text = `${example.setup ?? ""}\n${example.expression}\n${example.expected.text}`;
        if (isPlain(example, file) && text.length <= MAX_LENGTH && text === withoutSecrets(text))
          examples.set(text, example);
        if (examples.size === MAX_EXAMPLES) return [...examples.values()];
      }
    }
  }
  return [...examples.values()];
}

/** An expected value that is worked out from the project's own code could be wrong along with it. */
function isPlain({ expected }: Example, { parse }: TestFile): boolean {
  const code = expected.kind === "value" ? parse(`_ = ${expected.text}`) : undefined;
  const isLiteral = !!code && [...code.reads].every((name) => BUILT_IN.has(name));
  return expected.kind === "raises" || (isLiteral && !/^["'].*\n/.test(expected.text));
}

/** A test's statements in the names of the callee's file, up to the first that needs anything else. */
function selfContainedStart(
  test: string[],
  { module, spellings, parse }: TestFile,
  callee: Callee,
): string[] {
  const known = new Set(spellings.values());
  const isForeign = (name: string): boolean =>
    !spellings.has(name) &&
    !/^(assert|expect|pytest)$/.test(name) &&
    (module.outline.declarations.some((one) => one.name === name && !one.parent) ||
      module.imports.some(({ bindings }) => bindings.some(({ local }) => local === name)));
  const usable: string[] = [];
  const bound = new Set<string>();
  for (const original of test) {
    const statement = respelt(original, spellings);
    const [before, code] = [original, statement].map(parse);
    if (!before || !code) break;
    const isLocal = (name: string): boolean => bound.has(name) || code.binds.has(name);
    const isShared = (name: string): boolean =>
      known.has(name) || BUILT_IN.has(name) || /^\w+Error$/.test(name);
    const isNamesake = (name: string): boolean => before.reads.has(name) && isForeign(name);
    if ([...code.reads].some((name) => !isLocal(name) && (!isShared(name) || isNamesake(name)))) break;
    if ([...code.binds].some((name) => known.has(name)) || !staysOnTrack(statement, usable, bound, callee))
      break;
    for (const name of code.defines) bound.add(name);
    usable.push(statement);
  }
  return usable;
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

function respelt(statement: string, spellings: Map<string, string>): string {
  return [...spellings].reduce(
    (text, [written, name]) =>
      text.replace(new RegExp(mention(written, "(?<![.\"'])").source, "gu"), () => name),
    statement,
  );
}
