import type { Declaration } from "../languages/outline-types";
import { contains, type LineRange } from "../lines";
import { NAMED } from "./clues";
import { isHidden, MAX_LINE, oneLine, signatureOf, type View } from "./describe";
import { type Definition, definitionsIn } from "./module";
import { estimateTokens } from "./words";

interface Member {
  text: string;
  /** The highest get in first, and those below zero never do. */
  rank: number;
  isState: boolean;
  line: number;
}

const FIELD_RANK = 3;
const CONSTRUCTOR_RANK = NAMED + 2 * FIELD_RANK;
const CONSTRUCTOR = /^(__init__|__post_init__|constructor|new)$/;
const SPECIAL = /^__\w+__$/;

/** A type's fields and signatures, the most relevant first to get in. `parts` holds its impl blocks too. */
export function describeType(parts: Definition[], methods: Definition[], view: View): string {
  const blocks = parts.map((part) => ({ part, members: membersOf(part, view) }));
  const outside = methods.filter((one) => !isHidden(one, view)).map((one) => memberOf(one, view, true));
  const all = [...blocks.flatMap(({ members }) => members), ...outside];
  // A type without state is only a namespace, and its functions are no likelier to matter than any others.
  const isNamespace = parts.some((part) => encloses(part, view)) && all.every(({ isState }) => !isState);
  let left = view.tokens - estimateTokens(parts[0] ? headerOf(parts[0]) : "");
  const chosen = new Set<Member>();
  for (const member of all.toSorted((a, b) => b.rank - a.rank)) {
    const cost = estimateTokens(member.text) + 1;
    if (cost > left || member.rank < 0 || (isNamespace && all.length > 6 && member.rank < 1.5)) continue;
    chosen.add(member);
    left -= cost;
  }
  const shown = (members: Member[]): string[] =>
    members.filter((one) => chosen.has(one)).map(({ text }) => text);
  const texts = blocks.flatMap(({ part, members }, index) => {
    const lines = shown(members).flatMap((text) => text.split("\n"));
    if (index > 0 && lines.length === 0 && !encloses(part, view)) return [];
    const header = headerOf(part);
    const closing = header.endsWith("{")
      ? [part.body ? "}" : (part.module.lines[part.lines.end - 1]?.trim() ?? "}")]
      : [];
    return [header, ...lines.map((line) => part.module.language.indent + line), ...closing];
  });
  return [...texts, ...shown(outside)].join("\n");
}

function membersOf(type: Definition, view: View): Member[] {
  const { module, lines } = type;
  if (lines.end - lines.start === 1) return [];
  const declared = definitionsIn(module, (one) => !!type.body && one.parent?.span === type.span);
  const isOwn = encloses(type, view) || module.language.grammar === "cpp";
  // Outside the languages that really overload, a second declaration is a setter or only another signature.
  const isRepeat = (one: Definition): boolean =>
    !!module.language.runs &&
    (/@(\w+\.)?(overload|setter|deleter)\b/.test(one.signature) ||
      (!one.body &&
        one.kind === "function" &&
        declared.some((other) => other.name === one.name && other.body)));
  const members = declared
    .filter((one) => !isHidden(one, view) && !isRepeat(one))
    .flatMap((one) => (isConstructor(one) ? constructorOf(one, view, isOwn) : memberOf(one, view, isOwn)));
  return [...members, ...looseLines(type, declared, view)].sort((a, b) => a.line - b.line);
}

function memberOf(member: Definition, view: View, isOwn: boolean): Member {
  const { kind, name, signature, lines } = member;
  const relevance = view.relevance(name);
  const isPrivate = /^[_#]/.test(name) || /\bprivate\b/.test(signature);
  const isState = kind === "variable" || /@(cached_)?property|^(public )?get /.test(signature);
  const text = kind === "variable" ? oneLine(signature, MAX_LINE / 2) : signatureOf(member);
  // A class's private methods exist to be called by its other methods.
  const rank = relevance + (isState ? FIELD_RANK : isPrivate ? 0.9 : 0) - text.length / 1000 + 0.5;
  const isUseless = SPECIAL.test(name) || (isPrivate && !isOwn);
  return { text, rank: isUseless && relevance < NAMED ? -1 : rank, isState, line: lines.start };
}

/** With the attributes that it sets, where the language needs no declaration for them. */
function constructorOf(member: Definition, view: View, isOwn: boolean): Member[] {
  const { module, body, lines } = member;
  const code =
    body && /^(python|javascript)$/.test(module.language.grammar)
      ? module.text.slice(body.from, body.to)
      : "";
  const sets = [...code.matchAll(/^\s*((?:self|this)\.(#?\w+)(?:: [^=\n]+)? ?=[^=].*)/gm)];
  const attributes = sets
    .filter(
      ([, , name = ""], index) =>
        sets.findIndex((other) => other[2] === name) === index && (isOwn || !/^[_#]/.test(name)),
    )
    .map(([, text = "", name = ""]) => ({
      text: module.language.indent + oneLine(text, MAX_LINE / 2).replace(/[([{]$/, "$&..."),
      rank: FIELD_RANK + 0.5 + view.relevance(name),
    }));
  const signature = signatureOf(member);
  const head = attributes.length > 0 ? signature.replace(/( \.\.\.|;)$/, "") : signature;
  // The attributes alone are worth more than a long list of parameters.
  const text = attributes.length > 0 && head.length > 100 ? head.replace(/\(.*/, "(...):") : head;
  return [{ text, rank: CONSTRUCTOR_RANK }, ...attributes].map((one) => ({
    ...one,
    isState: true,
    line: lines.start,
  }));
}

/** Variants, struct fields and property signatures are no declarations of their own. */
function looseLines(type: Definition, declared: Definition[], view: View): Member[] {
  const { module, lines, body, span } = type;
  const covered: LineRange[] = [
    ...declared.map((one) => one.lines),
    ...module.outline.comments.filter((comment) => contains(lines, comment)),
    ...(module === view.hidden.module ? [view.hidden.lines] : []),
  ];
  const first = lines.start + module.text.slice(span.from, body?.from ?? span.from).split("\n").length;
  const last = lines.end - (headerOf(type).endsWith("{") ? 1 : 0);
  return module.lines.slice(first, last).flatMap((written, index) => {
    const [line, text] = [first + index, written.trim()];
    const isCovered =
      module.outline.stringLines.has(line) || covered.some(({ start, end }) => start <= line && line < end);
    if (isCovered || /^(pass|#\[.*|r?""".*|\.\.\.|[};]*)$/.test(text)) return [];
    const rank = FIELD_RANK + 0.5 + view.relevance(/^(?:pub |readonly )?(\w+)/.exec(text)?.[1] ?? "");
    return { text: oneLine(`${text}\n`, MAX_LINE), rank, isState: true, line };
  });
}

function isConstructor({ kind, name, parent }: Declaration): boolean {
  return kind === "function" && (CONSTRUCTOR.test(name) || name === parent?.name);
}

function encloses(type: Definition, { hidden }: View): boolean {
  return type.module === hidden.module && contains(type.lines, hidden.lines);
}

function headerOf(type: Definition): string {
  const { module, lines, span, signature, body } = type;
  if (lines.end - lines.start === 1) return oneLine(module.text.slice(span.from, span.to), 2 * MAX_LINE);
  if (!body) return signature.split("\n")[0] ?? "";
  return (
    oneLine(signature, MAX_LINE).replace(/^(@\S+) /, "$1\n") +
    (module.language.blocks === "braces" ? " {" : "")
  );
}
