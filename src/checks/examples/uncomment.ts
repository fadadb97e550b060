import { normalise } from "../../lines";

/** The words of comments and docstrings, with markers and code fences gone and indentation kept. */
export function uncomment(text: string, python: boolean): string {
  const blocks = python
    ? /^([ \t]*[ru]?)("""|''')((?:\\[^]|[^\\])*?)\2|^(?:[ \t]*#.*\n?)+/gim
    : /^([ \t]*)(\/\*+)([^]*?)\*\/|^(?:[ \t]*\/\/.*\n?)+/gm;
  return normalise(text)
    .replace(
      blocks,
      (block, prefix: string, opening: string | undefined, body: string, at: number, all: string) => {
        // Within an instruction, a comment line may be the result of the call above it.
        if (opening === undefined)
          return followsCall(all, at) ? block : block.replace(/^[ \t]*(#+|\/\/+)/gm, "");
        if (!python) return withoutStars(body);
        return /r/i.test(prefix) ? body : unescapeDoctests(body);
      },
    )
    .replace(/^[ \t]*(```|~~~)\w*[ \t]*$/gm, "")
    .replace(/^[^"'\n]*$/gm, (line) => line.replace(/[“”]/g, '"'));
}

function followsCall(text: string, at: number): boolean {
  return /\);?\n$/.test(text.slice(Math.max(0, at - 3), at));
}

function withoutStars(body: string): string {
  const isStarred = /\n[ \t]*\*/.test(body) && !/\n[ \t]*[^*\s]/.test(body);
  return isStarred ? body.replace(/\n[ \t]*\*/g, "\n") : body;
}

/** Python reads a docstring's escapes before doctest sees it. A lone `\n` is meant as written. */
function unescapeDoctests(body: string): string {
  return body.includes(">>>")
    ? body.replace(/\\\\|\\"\\"\\"/g, (found) => (found.length === 2 ? "\\" : '"""'))
    : body;
}
