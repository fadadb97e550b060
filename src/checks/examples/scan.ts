export interface Token {
  kind: (typeof KINDS)[number];
  text: string;
  from: number;
  to: number;
  /** Brackets open around it. A bracket counts as outside itself. */
  depth: number;
}

/** Deeper than any example. Without it, each bracket left open in prose would start a scan to the end. */
const MAX_DEPTH = 16;
const KINDS = ["name", "symbol", "number", "string", "newline", "comment"] as const;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const NUMBER = String.raw`0[xob][\da-f_]+n?|(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?[nj]?`;

function lexer(strings: string, comment: string): RegExp {
  return new RegExp(
    String.raw`(?<newline>\n)|(?<comment>${comment}.*)|(?<string>${strings})|(?<number>${NUMBER})` +
      String.raw`|(?<name>[\p{ID_Start}_$][\p{ID_Continue}$]*)|(?<symbol>\.{3}|\?\.|[=!<>]=+>?|[-=]>|&&|\|\||\*\*|\S)`,
    "giu",
  );
}

const PYTHON = lexer(String.raw`[rbfu]{0,2}(?:"""[^]*?"""|'''[^]*?'''|${QUOTED})`, "#");
const SCRIPT = lexer(
  String.raw`${QUOTED}|\x60(?:\\.|[^\x60\\])*\x60|(?<=[(,:[] ?)/(?:\\.|[^/\\\n])+/[a-z]*`,
  "(?://|# )",
);

/** Examples stand in prose, where no parser can say where they end. Tokens and brackets can. */
export function* scan(text: string, python: boolean): Generator<Token> {
  let depth = 0;
  for (const match of text.matchAll(python ? PYTHON : SCRIPT)) {
    const kind = KINDS.find((name) => match.groups?.[name]) ?? "symbol";
    if (/^[)\]}]$/.test(match[0])) depth -= 1;
    yield { kind, text: match[0], from: match.index, to: match.index + match[0].length, depth };
    if (/^[([{]$/.test(match[0])) depth += 1;
    if (depth > MAX_DEPTH) return;
  }
}

/** The literal, name or chain of calls that the text begins with. Empty if there is none. */
export function leadingOperand(text: string, python: boolean): string {
  let end = 0;
  let wantsMore = true;
  let previous: Token | undefined;
  for (const token of scan(text, python)) {
    if (token.depth < 0 || (token.kind === "newline" && previous?.kind === "newline")) break;
    const touches = token.from === previous?.to;
    const afterDot = previous?.text.endsWith(".");
    previous = token;
    if (token.depth > 0) continue;
    if (/^[)\]}]$/.test(token.text)) [end, wantsMore] = [token.to, false];
    else if (!wantsMore) {
      if (!touches || !/^(\??\.|[([])$/.test(token.text)) break;
      wantsMore = true;
    } else if (afterDot && !touches) break;
    else if (/^(new|await|typeof|[-+!([{])$/.test(token.text) && !afterDot) continue;
    else if (["string", "number", "name"].includes(token.kind)) [end, wantsMore] = [token.to, false];
    else break;
  }
  return text.slice(0, end);
}

/** The first line, and as many more as its brackets need. `code` lacks the comment at the end. */
export function leadingStatement(text: string, python: boolean): { code: string; end: number } {
  let codeEnd = 0;
  let previous: Token | undefined;
  for (const token of scan(text, python)) {
    if (token.kind === "newline" && token.depth <= 0)
      return { code: text.slice(0, codeEnd), end: token.from };
    if (token.kind === "newline" && previous?.kind === "newline") break;
    if (token.kind !== "comment") codeEnd = token.to;
    previous = token;
  }
  const isOpen = previous !== undefined && previous.depth > 0;
  return isOpen
    ? { code: firstLine(text), end: firstLine(text).length }
    : { code: text.slice(0, codeEnd), end: text.length };
}

/** Splits at the tokens that match and stand outside all brackets. */
export function splitAt(separator: RegExp, text: string, python: boolean): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const token of scan(text, python)) {
    if (token.depth > 0 || !separator.test(token.text)) continue;
    parts.push(text.slice(from, token.from).trim());
    from = token.to;
  }
  return [...parts, text.slice(from).trim()].filter((part) => part !== "");
}

export function firstLine(text: string): string {
  return text.split("\n", 1)[0] ?? "";
}
