import { contains, type LineRange } from "../lines";
import { type Token, tokenise } from "./highlight";
import { CONTEXT, type Row } from "./rows";

/** Strings and comments span lines, so a target is coloured whole with the rows below it, and other rows alone. */
export function colours(
  rows: Row[],
  old: LineRange,
  now: LineRange,
  language: string,
): (row: Row) => Token[] {
  const side = (without: Row["kind"], { start, end }: LineRange): { lines: LineRange; tokens: Token[][] } => {
    const lines = { start, end: end + CONTEXT };
    const target = rows.filter(({ kind }) => kind !== without).slice(lines.start, lines.end);
    return { lines, tokens: tokenise(target.map(({ text }) => text).join("\n"), language) };
  };
  const [before, after] = [side("added", old), side("removed", now)];
  return ({ kind, line, text, changed }) => {
    const { lines, tokens } = kind === "removed" ? before : after;
    const isInside = contains(lines, { start: line, end: line + 1 });
    const coloured = (isInside ? tokens[line - lines.start] : tokenise(text, language)[0]) ?? [];
    return changed ? withWordMarks(coloured, changed) : coloured;
  };
}

function withWordMarks(tokens: Token[], changed: boolean[]): Token[] {
  const marked: Token[] = [];
  let offset = 0;
  for (const token of tokens) {
    for (const character of token.text) {
      const style = changed[offset] ? `${token.class} word` : token.class;
      const last = marked.at(-1);
      if (last?.class === style) last.text += character;
      else marked.push({ text: character, class: style });
      offset += character.length;
    }
  }
  return marked;
}
