import type { Call, Candidate } from "../engine/ports/checks";
import { languageNamed } from "../languages";
import type { Declaration, Outline, Parameter } from "../languages/outline-types";
import { loadSyntax } from "../languages/syntax";
import { sliceLines } from "../lines";
import { declarationOf, parametersOf } from "../languages/callee";
import { pick, type Samples, samplesOf } from "./examples/samples";

interface Slot extends Parameter {
  samples: Samples;
}

const TYPICAL_CALLS = 3;
const MAX_CALLS = 6;
/** An empty object answers most calls alike. */
const MAX_CALLS_ON_NEW_OBJECT = 1;
const CONSTRUCTOR = /^(__init__|constructor)$/;

/** Typical calls first, then one edge case at a time. None where a type is missing or opaque. */
export async function inventCalls({ source, text, callee }: Candidate): Promise<Call[]> {
  const language = languageNamed(source.language);
  if (!language?.runs || !callee) return [];
  const outline = (await loadSyntax(language)).outline(text);
  const declaration = declarationOf(outline, callee);
  if (!declaration) return [];
  const python = language.id === "python";
  const receiver = receiverOf(declaration, outline, python);
  if (!receiver) return [];
  const context = { python, aliases: aliasesIn(outline, declaration, text) };
  const comment = sliceLines(text, { start: declaration.docStart, end: declaration.lines.start });

  const slots: Slot[] = [];
  for (const parameter of parametersOf(declaration)) {
    const samples = samplesOf(parameter.type ?? documentedType(parameter, comment), context);
    if (samples && samples.typical.length > 0) slots.push({ ...parameter, samples });
    else if (parameter.optional && slots.length > 0) break;
    else return [];
  }
  const calls = argumentLists(slots).map((values) => {
    const written = values.map((value, index) =>
      argument(slots[index]?.name ?? "", value, declaration, python),
    );
    return `${receiver.prefix}${callee.name}(${written.filter(Boolean).join(", ")})`;
  });
  const { setup } = receiver;
  return [...new Set(calls)]
    .slice(0, setup ? MAX_CALLS_ON_NEW_OBJECT : MAX_CALLS)
    .map((expression) => ({ ...(setup && { setup }), expression }));
}

/** A method is called on a new object, where one can be made without arguments. */
function receiverOf(
  { name, parent, signature }: Declaration,
  { declarations }: Outline,
  python: boolean,
): { prefix: string; setup?: string } | undefined {
  if (!parent) return { prefix: "" };
  if (CONSTRUCTOR.test(name) || /@(cached_)?property|\.setter|\b[gs]et [\w$]+\(|#\w+\(/.test(signature))
    return undefined;
  if (/\b(static|staticmethod|classmethod)\b/.test(signature)) return { prefix: `${parent.name}.` };
  const made = declarations.findLast((one) => one.parent === parent && CONSTRUCTOR.test(one.name));
  // Python refuses a missing argument, but JavaScript would make a broken object.
  const needsNothing = made
    ? parametersOf(made).every(({ optional }) => optional)
    : !/\b(extends|abstract)\b/.test(parent.signature);
  if (!needsNothing) return undefined;
  return { prefix: "it.", setup: python ? `it = ${parent.name}()` : `const it = new ${parent.name}()` };
}

function argumentLists(slots: Slot[]): string[][] {
  const typical = (call: number): string[] =>
    slots.map(({ samples }, position) => pick(samples.typical, position * TYPICAL_CALLS + call));
  const required = Math.max(1, slots.findLastIndex(({ optional }) => !optional) + 1);
  const edges = [0, 1, 2].flatMap((rank) =>
    slots.flatMap(({ samples }, position) => {
      const edge = samples.edges[rank];
      return edge
        ? [
            typical(0)
              .with(position, edge)
              .slice(0, Math.max(required, position + 1)),
          ]
        : [];
    }),
  );
  // The first call leaves the defaults in place.
  return [typical(0).slice(0, required), typical(1), typical(2), ...edges];
}

function argument(name: string, value: string, { signature }: Declaration, python: boolean): string {
  const [before = ""] = signature.split(
    new RegExp(`(?<=[(,][\\s*.]*)${name.replace(/\W/g, "\\$&")}\\s*[:,)=]`),
  );
  if (before.endsWith("...")) return `...${value}`;
  if (before.endsWith("**")) return "";
  return python && /[(,]\s*\*[^]*,\s*$/.test(before) ? `${name}=${value}` : value;
}

/** JavaScript has its types in `@param {type} name`. */
function documentedType({ name }: Parameter, comment: string): string {
  const tags = [...comment.matchAll(/@param +\{(.+)\} +\[?([\w$.]+)/g)];
  return tags.find((tag) => tag[2] === name)?.[1]?.replace(/^\.\.\.(.*)/, "$1[]") ?? "";
}

/** The file's aliases and interfaces, and the type parameters in scope, for which numbers will do. */
function aliasesIn(outline: Outline, target: Declaration, text: string): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const { name, span, kind, parent } of outline.declarations) {
    if (kind === "function" || parent) continue;
    const written = text.slice(span.from, span.to);
    const [, type] =
      /^(?:export )?(?:interface \w+ *(?=\{)|(?:type )?\w+(?:: TypeAlias)? *=)([^]+?);?$/.exec(written) ?? [];
    if (type) aliases.set(name, type.replace(/^ *TypeVar\(["']\w+["']\)$/, "int"));
  }
  for (const { signature } of [target, ...(target.parent ? [target.parent] : [])]) {
    const generics = /^[^(<[]*[<[]([\w, =]+)[>\]]/.exec(signature)?.[1] ?? "";
    for (const [name] of generics.matchAll(/(?<=^|, *)\w+(?= *(?:[,=]|$))/g)) aliases.set(name, "int");
  }
  return aliases;
}
