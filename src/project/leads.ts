import type { Import } from "../languages/outline-types";
import type { Clues } from "./clues";
import { type Definition, definitionsIn, type Module } from "./module";
import { isImpl, receiverOf } from "./symbols";
import { looksLikeCode, namesIn, stemsOf } from "./words";

/** A name that the target may need. */
export interface Lead {
  name: string;
  /** `named` by the target, `waiting` unused in its file, or only `related` by its words or its neighbours. */
  reason: "named" | "waiting" | "related";
}

/** With more than these, being unused singles nothing out. */
const MAX_WAITING = 4;
const MAX_NAMED = 30;
const NEIGHBOURS = 9;
const PRIVATE_HELPER = /^(async )?((def|class) _|static|func [a-z]|fn|function|const)/;

/** Strongest first. */
export function leadsOf(home: Module, clues: Clues): Lead[] {
  const declared = definitionsIn(
    home,
    (one) => !one.parent && !receiverOf(one) && !isImpl(one) && !one.isStub,
  );
  const imported = home.imports
    .filter((one) => !isCommonplace(one))
    .flatMap((one) => one.bindings.map(({ local }) => local));
  const known = new Set([...imported, ...declared.map(({ name }) => name)]);
  const isKnown = (name: string): boolean => known.has(name);
  const named = [...clues.inProse, ...clues.inCode];
  // One plain word in a comment is too little to call for the function of that name.
  const distinctive = declared.filter(({ kind, name }) => kind !== "function" || looksLikeCode(name));
  const spelt = [...imported, ...distinctive.map(({ name }) => name)].filter(clues.spellsOut);

  const groups: [Lead["reason"], string[]][] = [
    ["named", named.filter(isKnown)],
    ["named", named.filter((name) => !isKnown(name) && name.length > 2).slice(0, MAX_NAMED)],
    ["waiting", waiting(home, clues, imported, declared)],
    ["related", [...spelt, ...usedByKin(home, clues).filter(isKnown)]],
  ];
  const seen = new Set(clues.functions.map(({ name }) => name));
  return groups
    .flatMap(([reason, names]) => names.map((name) => ({ name, reason })))
    .filter(({ name }) => !seen.has(name) && seen.add(name));
}

/** People import a helper, or write one, before they write the code that uses it. */
function waiting(home: Module, clues: Clues, imported: string[], declared: Definition[]): string[] {
  const counts = new Map<string, number>();
  const isImport = (line: number): boolean =>
    home.imports.some(({ lines }) => lines.start <= line && line < lines.end);
  const code = home.lines.filter((text, line) => !isImport(line) && !/^\s*(\/?\*|\/\/|# )/.test(text));
  for (const name of namesIn(code.join("\n"))) counts.set(name, (counts.get(name) ?? 0) + 1);

  const unused = declared.filter(
    ({ name }) => counts.get(name) === 1 && !/^(__\w+__|main|init|_)$|^test/i.test(name),
  );
  const values = unused.filter(
    ({ kind, signature }) => kind === "variable" && !signature.startsWith("export"),
  );
  const helpers = unused.filter(
    ({ kind, signature }) => kind !== "variable" && PRIVATE_HELPER.test(signature),
  );
  const likeliest = (names: string[]): string[] =>
    names.length <= MAX_WAITING
      ? names
      : names.filter((name) => clues.relevance(name) > 0).slice(0, MAX_WAITING);
  return [
    ...likeliest(imported.filter((name) => !counts.has(name))),
    ...likeliest(values.map(({ name }) => name)),
    ...(helpers.length <= MAX_WAITING ? helpers.map(({ name }) => name) : []),
  ];
}

/** Imports that every model knows by heart, and that say nothing of what the target should do. */
export function isCommonplace({ module }: Import): boolean {
  return /^(typing(_extensions)?|__future__|collections\.abc|abc|dataclasses|java\.util)$/.test(module);
}

/** What most of the target's neighbours use, and what the one with the most similar name does. */
function usedByKin(home: Module, { functions }: Clues): string[] {
  const target = functions.at(-1);
  if (!target) return [];
  const neighbours = definitionsIn(
    home,
    (one) =>
      one.kind === "function" &&
      one.parent === target.parent &&
      one.name !== target.name &&
      !one.isStub &&
      !!one.body,
  )
    .sort(
      (a, b) => Math.abs(a.lines.start - target.lines.start) - Math.abs(b.lines.start - target.lines.start),
    )
    .slice(0, NEIGHBOURS);
  const usedBy = ({ uses, parameters, signature }: Definition): string[] =>
    [...uses].filter(
      (name) => !parameters.some((one) => one.name === name) && !namesIn(signature).includes(name),
    );
  const all = neighbours.flatMap(usedBy);
  const common = all.filter(
    (name) => all.filter((other) => other === name).length >= Math.max(2, neighbours.length / 3),
  );
  const stems = stemsOf(target.name);
  const twin = neighbours.find(({ name }) => {
    const parts = stemsOf(name);
    return parts.filter((part) => stems.includes(part)).length >= Math.max(parts.length, stems.length, 1) / 2;
  });
  return [...common, ...(twin ? usedBy(twin) : [])];
}
