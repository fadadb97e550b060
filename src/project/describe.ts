import type { Declaration } from "../languages/outline-types";
import { contains, type LineRange, overlaps } from "../lines";
import { type Definition, definitionsIn, type Module } from "./module";
import { withoutSecrets } from "./secrets";
import { receiverOf } from "./symbols";
import { estimateTokens } from "./words";

/** How to shorten a declaration. */
export interface View {
  tokens: number;
  /** How much a member's name has to do with the target. From `NAMED` up, it is asked for. */
  relevance(name: string): number;
  /** The target, which is never shown. */
  hidden: { module: Module; lines: LineRange };
}

export const NAMED = 10;

const MAX_LINE = 160;
const CONSTRUCTOR = /^(__init__|__post_init__|constructor|new)$/;

/** The whole of a short function or variable, else its signature and the first sentence of its doc. */
export function describeValue(definition: Definition, wholeUpTo: number): string {
  const { module, span, body, docstring } = definition;
  const indent = indentOf(definition);
  const rest = docstring ? module.text.slice(docstring.to, span.to) : "";
  const code = docstring
    ? module.text.slice(span.from, docstring.from).trimEnd() + rest
    : module.text.slice(span.from, span.to);
  const whole = code.replaceAll(`\n${indent}`, "\n").replace(/\n\s*(?=\n)/g, "");
  if (!definition.isStub && whole.length < 10 * wholeUpTo && estimateTokens(whole) <= wholeUpTo) return whole;
  const summary = summaryOf(definition);
  const comment = summary && `${module.language.lineComment} ${summary}\n`;
  return comment + (body ? signatureOf(definition) : oneLine(whole, MAX_LINE / 2));
}

/** A type's fields and signatures, the most relevant first to get in. `parts` holds its impl blocks too. */
export function describeType(parts: Definition[], methods: Definition[], view: View): string {
  const blocks = parts.map((part) => ({ part, members: membersOf(part, view) }));
  const outside = methods.filter((one) => !isHidden(one, view)).map((one) => memberOf(one, view));
  const all = [...blocks.flatMap(({ members }) => members), ...outside];
  // A type without state is only a namespace, and its functions are no likelier to matter than any others.
  const isNamespace = parts.some((part) => encloses(part, view)) && all.every(({ isState }) => !isState);
  let left = view.tokens - estimateTokens(parts[0] ? headerOf(parts[0]) : "");
  const chosen = new Set<Member>();
  for (const member of all.toSorted((a, b) => b.rank - a.rank)) {
    const cost = estimateTokens(member.text) + 1;
    if (cost > left || member.rank < 0 || (isNamespace && all.length > 6 && member.rank < 1)) continue;
    chosen.add(member);
    left -= cost;
  }
  const shown = (members: Member[]): string[] =>
    members.filter((one) => chosen.has(one)).map(({ text }) => text);
  const texts = blocks.flatMap(({ part, members }, index) => {
    const lines = shown(members).flatMap((text) => text.split("\n"));
    if (index > 0 && lines.length === 0 && !encloses(part, view)) return [];
    const header = headerOf(part);
    const closing = header.endsWith("{") ? ["}"] : [];
    return [header, ...lines.map((line) => part.module.language.indent + line), ...closing];
  });
  return [...texts, ...shown(outside)].join("\n");
}

export function labelOf({ kind, name, signature }: Definition): string {
  const keyword = /\b(class|struct|interface|enum|trait|record)\b/.exec(signature.split("{")[0] ?? "")?.[0];
  return `${(kind === "type" && keyword) || kind} ${name}`;
}

export function isHidden({ module, lines }: Definition, { hidden }: Pick<View, "hidden">): boolean {
  return module === hidden.module && overlaps(lines, hidden.lines);
}

export function signatureOf({ signature, module, body }: Definition): string {
  const plain = signature.replace(/^\s*(@(?!property|\w+method|cached_property)|#\[).*\n\s*/gm, "");
  const [, decorators = "", rest = ""] = /^((?:@.*\n\s*)*)([^]*)/.exec(plain) ?? [];
  const ending = !body
    ? ""
    : module.language.blocks === "indentation"
      ? " ..."
      : rest.endsWith("=>")
        ? " ..."
        : ";";
  return decorators.replace(/\n\s*/g, "\n") + oneLine(rest, 2 * MAX_LINE) + ending;
}

interface Member {
  text: string;
  rank: number;
  isState: boolean;
}

function membersOf(type: Definition, view: View): Member[] {
  const { module, lines, docstring } = type;
  if (lines.end - lines.start === 1) return [];
  const declared = definitionsIn(module, (one) => one.parent?.span === type.span);
  const lineAt = (offset: number): number =>
    lines.start + module.text.slice(type.span.from, offset).split("\n").length - 1;
  const covered: LineRange[] = [
    ...declared.map((one) => one.lines),
    ...module.outline.comments.filter((comment) => contains(lines, comment)),
    ...(docstring ? [{ start: lineAt(docstring.from), end: lineAt(docstring.to) + 1 }] : []),
    ...(module === view.hidden.module ? [view.hidden.lines] : []),
  ];
  const members = declared
    .filter((one) => !isHidden(one, view))
    .flatMap((one) =>
      [memberOf(one, view), ...attributesOf(one, view)].map((member) => ({ member, at: one.lines.start })),
    );
  // Variants, struct fields and property signatures are no declarations of their own.
  const last = lines.end - (headerOf(type).endsWith("{") ? 1 : 0);
  for (let at = lineAt(type.body?.from ?? type.span.from) + 1; at < last; at++) {
    const text = module.lines[at]?.trim() ?? "";
    if (/^(pass|#\[.*|\.\.\.|[};]*)$/.test(text) || covered.some(({ start, end }) => start <= at && at < end))
      continue;
    const rank = 3 + view.relevance(/^(?:pub |readonly )?(\S*?)\b\W/.exec(text)?.[1] ?? text);
    members.push({ member: { text: oneLine(text, MAX_LINE), rank, isState: true }, at });
  }
  return members.sort((a, b) => a.at - b.at).map(({ member }) => member);
}

function memberOf(member: Definition, view: View): Member {
  const { kind, name, parent, module } = member;
  const relevance = view.relevance(name);
  const isOwn = receiverOf(member) !== undefined || (!!parent && encloses({ ...parent, module }, view));
  const isPrivate = /^[_#]/.test(name) || /\bprivate\b/.test(member.signature);
  if (isConstructor(member)) {
    const text = signatureOf(member).replace(
      attributesOf(member, view).length > 0 ? /( \.\.\.|;)$/ : /$/,
      "",
    );
    return { text, rank: NAMED + 4, isState: true };
  }
  if (kind === "variable") {
    const text = oneLine(member.signature, MAX_LINE / 2);
    return {
      text,
      rank: /^__\w+__$/.test(name) ? -1 : (isPrivate && !isOwn ? 0 : 3) + relevance,
      isState: true,
    };
  }
  const isUseless = /^__\w+__$/.test(name) || (isPrivate && !isOwn);
  return { text: signatureOf(member), rank: isUseless && relevance < NAMED ? -1 : relevance, isState: false };
}

/** What a constructor sets, where the language needs no declaration for it. */
function attributesOf(member: Definition, view: View): Member[] {
  const { module, body } = member;
  if (!body || !isConstructor(member) || !/^(python|javascript)$/.test(module.language.grammar)) return [];
  const sets = module.text
    .slice(body.from, body.to)
    .matchAll(/\b(?:self|this)\.(#?\w+)(?:: [^=\n]+)? ?=[^=].*/g);
  const first = new Map([...sets].reverse().map(([text, name = ""]) => [name, text]));
  return [...first].reverse().map(([name, text]) => ({
    text: module.language.indent + oneLine(text, MAX_LINE / 2).replace(/[([{]$/, "$&..."),
    rank: 3 + view.relevance(name),
    isState: true,
  }));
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

function summaryOf({ module, docstring, docStart, lines }: Definition): string {
  const doc = docstring
    ? module.text.slice(docstring.from, docstring.to).replace(/^\w?["']+|["']+$/g, "")
    : module.lines
        .slice(docStart, lines.start)
        .join("\n")
        .replace(/^\s*(\/\*+|\*\/?|\/\/+|#+)|\*\/|<\/?summary>/gm, "");
  return oneLine(doc.trim().split(/(?<=\.)\s|\n\s*[\n@:]/)[0] ?? "", 100);
}

function indentOf({ module, lines }: Definition): string {
  return /^\s*/.exec(module.lines[lines.start] ?? "")?.[0] ?? "";
}

function oneLine(text: string, length: number): string {
  const line = withoutSecrets(text.slice(0, 4000))
    .replace(/[ \t](#|\/\/) .*(?=\n)/g, "")
    .replace(/([([])\s*\n\s*|,?\s*\n\s*(?=[)\]])/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length).replace(/\w+$/, "")}...` : line;
}
