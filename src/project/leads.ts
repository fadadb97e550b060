import type { Import } from "../languages/outline-types";
import { overlaps } from "../lines";
import type { Clues } from "./clues";
import { definitionsIn, type Module } from "./module";
import { isImpl, receiverOf } from "./symbols";
import { namesIn, stemsOf } from "./words";

/** A name that the target may need. */
export interface Lead {
  name: string;
  /** `named` by the target, `waiting` unused in its file, or only `related` by its words or its neighbours. */
  reason: "named" | "waiting" | "related";
}

/** With more than these, being unused singles nothing out. */
const MAX_WAITING = 4;
const MAX_NAMED = 30;

/** Strongest first. */
export function leadsOf(home: Module, clues: Clues): Lead[] {
  const declared = definitionsIn(
    home,
    (one) => !one.parent && !receiverOf(one) && !isImpl(one) && !one.isStub,
  );
  const imported = home.imports
    .filter((one) => !isCommonplace(one))
    .flatMap((one) => one.bindings.map(({ local }) => local));
  const counts = new Map<string, number>();
  const body = home.lines.filter(
    (_, start) => !home.imports.some((one) => overlaps(one.lines, { start, end: start + 1 })),
  );
  for (const name of namesIn(body.join("\n"))) counts.set(name, (counts.get(name) ?? 0) + 1);

  const few = (names: string[]): string[] =>
    names.length <= MAX_WAITING
      ? names
      : names.filter((name) => clues.relevance(name) > 0).slice(0, MAX_WAITING);
  const unused = declared.filter(
    ({ name }) => counts.get(name) === 1 && !/^(__\w+__|main|init|_)$|^test/i.test(name),
  );
  const isInternal = ({ kind, name, signature }: (typeof declared)[number]): boolean =>
    kind === "variable"
      ? !/^export\b/.test(signature)
      : home.language.id === "python"
        ? name.startsWith("_")
        : /^(static|func [a-z]|fn|function|const|async)/.test(signature);
  const waiting = [
    ...few(imported.filter((name) => !counts.has(name))),
    ...few(unused.filter((one) => one.kind === "variable" && isInternal(one)).map(({ name }) => name)),
    ...[unused.filter((one) => one.kind !== "variable" && isInternal(one))].flatMap((helpers) =>
      helpers.length <= MAX_WAITING ? helpers.map(({ name }) => name) : [],
    ),
  ];

  const spelt = [
    ...imported,
    ...declared
      .filter(({ kind, name }) => kind !== "function" || stemsOf(name).length > 1 || name.startsWith("_"))
      .map(({ name }) => name),
  ].filter(clues.spellsOut);
  const known = new Set([...imported, ...declared.map(({ name }) => name)]);
  const shared = sharedWithKin(home, clues).filter((name) => known.has(name));

  const leads = new Map<string, Lead>();
  const add = (reason: Lead["reason"], names: Iterable<string>): void => {
    for (const name of names) if (!leads.has(name)) leads.set(name, { name, reason });
  };
  const named = [...clues.inProse, ...clues.inCode];
  add(
    "named",
    named.filter((name) => known.has(name)),
  );
  add("named", named.filter((name) => !known.has(name) && name.length > 2).slice(0, MAX_NAMED));
  add("waiting", waiting);
  add("related", [...spelt, ...shared]);
  for (const { name } of clues.functions) leads.delete(name);
  return [...leads.values()];
}

/** Imports that every model knows by heart, and that say nothing of what the target should do. */
export function isCommonplace({ module }: Import): boolean {
  return /^(typing(_extensions)?|__future__|collections\.abc|abc|dataclasses|java\.util)$/.test(module);
}

/** What the function with the most similar name uses: `to_json` likely needs what `from_json` does. */
function sharedWithKin(home: Module, { functions }: Clues): string[] {
  const target = functions.at(-1);
  if (!target) return [];
  const stems = new Set(stemsOf(target.name));
  const kin = definitionsIn(
    home,
    (one) => one.kind === "function" && one.parent === target.parent && one.name !== target.name,
  )
    .map((one) => {
      const parts = stemsOf(one.name);
      const likeness = parts.filter((part) => stems.has(part)).length / Math.max(parts.length, stems.size, 1);
      return { one, likeness, distance: Math.abs(one.lines.start - target.lines.start) };
    })
    .filter(({ likeness, distance }) => likeness >= 0.5 && distance < 150)
    .sort((a, b) => b.likeness - a.likeness || a.distance - b.distance)[0]?.one;
  const parameters = kin?.parameters.map(({ name }) => name) ?? [];
  return [...(kin?.uses ?? [])].filter((name) => !parameters.includes(name));
}
