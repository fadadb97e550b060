import type { Node } from "@vscode/tree-sitter-wasm";
import { LRUCache } from "lru-cache";
import { childrenOf } from "../../languages/language";
import { namesIn } from "../../project/words";

/** What a piece of Python or JavaScript does with the names around it. */
export interface Names {
  binds: Set<string>;
  /** Read as the code itself runs. */
  reads: Set<string>;
  /** Assigned to, or changed in place, as the code itself runs. */
  changes: Set<string>;
  /** The same, by the functions that it defines. */
  later: { reads: Set<string>; changes: Set<string> };
}

const FUNCTIONS =
  /^(lambda|arrow_function|method_definition|(generator_)?function(_definition|_declaration|_expression)?)$/;
const NAMED =
  /^(function_definition|class_definition|(generator_)?function_declaration|\w*class_declaration|enum_declaration|internal_module)$/;
const COMPREHENSIONS = /_comprehension$|^generator_expression$/;
const NAMES = /^(identifier|shorthand_property_identifier(_pattern)?)$/;
const ASSIGNMENTS = /^((augmented_)?assignment(_expression)?|update_expression)$/;
const PARTS = /^(attribute|subscript|member_expression|subscript_expression|non_null_expression)$/;
/** The field that holds the pattern which a node binds. */
const BINDERS: Record<string, string> = {
  variable_declarator: "name",
  named_expression: "name",
  for_statement: "left",
  for_in_clause: "left",
  for_in_statement: "left",
  catch_clause: "parameter",
  as_pattern: "alias",
  type_alias_statement: "left",
};
/** Methods whose call is the program's work, not its set-up. */
const WORK =
  /^(run\w*|main\w*|start|listen|serve\w*|launch|parse\w*|log|debug|info|warn\w*|error|print\w*|then|catch|show)$/;

const functions = new LRUCache<string, Names["later"]>({
  maxSize: 4e6,
  sizeCalculation: (_, text) => text.length,
});

export function namesOf(node: Node, names = noNames()): Names {
  const { type } = node;
  if (NAMES.test(type)) return (names.reads.add(node.text), names);
  if (/^(future_)?import_(from_)?statement$/.test(type))
    return (addAll(names.binds, importedBy(node)), names);
  const name = NAMED.test(type) ? node.childForFieldName("name") : null;
  if (name) names.binds.add(name.text);

  if (FUNCTIONS.test(type)) {
    addLater(names, scopeOf(node));
  } else if (COMPREHENSIONS.test(type) || /class_(definition|declaration)$/.test(type)) {
    // What these bind is their own, though a class may also read a global of the same name.
    const inner = noNames();
    for (const child of childrenOf(node)) if (child.id !== name?.id) namesOf(child, inner);
    addAll(
      names.reads,
      [...inner.reads].filter((one) => name || !inner.binds.has(one)),
    );
    addAll(
      names.changes,
      [...inner.changes].filter((one) => !inner.binds.has(one)),
    );
    addLater(names, inner.later);
  } else {
    noteEffects(node, type, names);
    const label = type === "attribute" ? "attribute" : type === "keyword_argument" ? "name" : undefined;
    const skipped = label && node.childForFieldName(label)?.id;
    for (const child of childrenOf(node)) if (child.id !== skipped) namesOf(child, names);
  }
  return names;
}

/** The names in Python's `global` statements. */
export function globalsIn(text: string): string[] {
  return [...text.matchAll(/^\s*global ([^#\n]+)/gm)].flatMap(([, list = ""]) => namesIn(list));
}

function noteEffects(node: Node, type: string, names: Names): void {
  const binder = BINDERS[type];
  if (binder) addAll(names.binds, patternNames(node.childForFieldName(binder)));
  if (ASSIGNMENTS.test(type) || type === "delete_statement") {
    const left = node.childForFieldName("left") ?? node.firstNamedChild;
    // Python declares a name by assigning to it.
    if (type === "assignment") addAll(names.binds, patternNames(left));
    addAll(names.changes, left && PARTS.test(left.type) ? rootOf(left) : patternNames(left));
  }
  if (type === "expression_statement" || type === "decorator") {
    const call = node.firstNamedChild;
    const called = call?.childForFieldName("function") ?? (type === "decorator" ? call : null);
    if (!called || WORK.test(called.lastNamedChild?.text ?? called.text)) return;
    if (PARTS.test(called.type)) addAll(names.changes, rootOf(called));
    addAll(names.changes, rootOf(call?.childForFieldName("arguments")?.firstNamedChild));
  }
}

/** What a function needs from outside. */
function scopeOf(node: Node): Names["later"] {
  const { text } = node;
  const known = functions.get(text);
  if (known) return known;
  const inner = noNames();
  const defaults = noNames();
  const parameters = node.childForFieldName("parameters") ?? node.childForFieldName("parameter");
  // A method's name can be computed.
  const name = node.childForFieldName("name");
  for (const child of childrenOf(node))
    if (child.id !== name?.id || name.childCount > 0) namesOf(child, inner);
  for (const one of parameters ? childrenOf(parameters) : []) {
    const value = one.childForFieldName("value") ?? one.childForFieldName("right");
    if (value) namesOf(value, defaults);
  }
  const globals = globalsIn(text);
  const locals = new Set(
    [...inner.binds, ...patternNames(parameters)].filter((one) => !globals.includes(one)),
  );
  const outer = (...sets: Set<string>[]): string[] =>
    sets.flatMap((set) => [...set]).filter((one) => !locals.has(one));
  const scope = {
    reads: new Set([...outer(inner.reads, inner.later.reads), ...defaults.reads, ...defaults.later.reads]),
    changes: new Set(outer(inner.changes, inner.later.changes)),
  };
  functions.set(text, scope);
  return scope;
}

function patternNames(node: Node | null): string[] {
  if (!node || PARTS.test(node.type)) return [];
  if (NAMES.test(node.type)) return [node.text];
  const main = ["pattern", "name", "left"].map((field) => node.childForFieldName(field)).find(Boolean);
  if (main) return patternNames(main);
  const annotation = node.childForFieldName("type")?.id;
  return childrenOf(node).flatMap((child) => (child.id === annotation ? [] : patternNames(child)));
}

function importedBy(node: Node): string[] {
  const module = node.childForFieldName("module_name")?.id;
  const alias = node.childForFieldName("alias");
  if (alias) return [alias.text];
  if (node.type === "identifier") return [node.text];
  if (node.type === "dotted_name") return [node.firstNamedChild?.text ?? ""];
  return childrenOf(node).flatMap((child) => (child.id === module ? [] : importedBy(child)));
}

/** The `a` of `a.b[c]`. */
function rootOf(node: Node | null | undefined): string[] {
  if (node && PARTS.test(node.type)) return rootOf(node.firstNamedChild);
  return node?.type === "identifier" ? [node.text] : [];
}

function noNames(): Names {
  return {
    binds: new Set(),
    reads: new Set(),
    changes: new Set(),
    later: { reads: new Set(), changes: new Set() },
  };
}

function addLater(names: Names, { reads, changes }: Names["later"]): void {
  addAll(names.later.reads, reads);
  addAll(names.later.changes, changes);
}

function addAll(set: Set<string>, items: Iterable<string>): void {
  for (const item of items) set.add(item);
}
