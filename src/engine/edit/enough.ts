import { isIndented } from "./blocks";
import { bestPiece } from "./read-reply";
import type { Site } from "./site";

/** A line at the margin, as far as it takes to tell what it is. */
const MARGIN_LINE = /\n(?=(```|[^\s})\]`][^\n(=]*[(=\n]))/g;
const MAY_BE_NEEDED = /^(#|\/[/*]|@|import |from |use )/;

/**
 * Watches a reply as it grows, and gives its useful part once the rest can only be demos and explanations,
 * which are often longer than the function.
 */
export function watchForEnd(site: Site): (text: string) => string | undefined {
  let examined = 0;
  return (text) => {
    for (const { index, 1: line = "" } of text.matchAll(MARGIN_LINE)) {
      if (index < examined) continue;
      examined = index + 1;
      const useful = `${text.slice(0, index)}\n\`\`\``;
      // Where the text came in one piece, the rest is already paid for.
      if (text.length - index < 200 && endsHere(site, useful, line)) return useful;
    }
    return undefined;
  };
}

function endsHere(site: Site, reply: string, nextLine: string): boolean {
  const isFence = nextLine === "```";
  const isFunction = ["stub", "function", "comment"].includes(site.target.kind) && site.syntax !== undefined;
  if (!isFence && (!isFunction || MAY_BE_NEEDED.test(nextLine))) return false;
  const piece = bestPiece(site, reply);
  if ("rejected" in piece || !piece.isSound || piece.isGuess) return false;
  if (isFence) return true;

  const name = piece.callee?.name;
  const isWhole =
    isIndented(reply) ||
    (name !== undefined && new RegExp(`^\\S.*\\b${name.replaceAll("$", "\\$")}\\b.*\\n\\s`, "m").test(reply));
  const declared = /([\p{L}\d_$]+)\W*$/u.exec(nextLine)?.[1] ?? "";
  const isDemo = /^(print|console\.\w+|assert|if __name__)\b/.test(nextLine);
  const mayBeHelper = declared !== name && piece.code.split(/[^\p{L}\d_$]+/u).includes(declared);
  return isWhole && (isDemo || (site.target.kind !== "comment" && !mayBeHelper));
}
