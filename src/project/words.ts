const FILLER = new Set(
  (
    "a an and any are as at be by for from get given has if in into is it its not of on or return returns self " +
    "set that the this to value when with"
  ).split(" "),
);

export const NAME = "[\\p{L}_$][\\p{L}\\p{N}_$]*";

export function namesIn(text: string): string[] {
  return text.match(new RegExp(NAME, "gu")) ?? [];
}

/** Matches `name` as a whole name, between two further patterns. */
export function mention(name: string, before = "", after = ""): RegExp {
  const literal = name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`${before}(?<![\\p{L}\\p{N}_$])${literal}(?![\\p{L}\\p{N}_$])${after}`, "mu");
}

/** The telling words of prose or of a name, cut so that "parses", "parsed" and "parse_" are alike. */
export function stemsOf(text: string): string[] {
  return (text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 1 && !FILLER.has(word))
    .map((word) => word.replace(/(?<=...)(ies|ing|ed|es|[esy])$/, ""));
}

/** A name that cannot be an ordinary word: `to_cents`, `toCents`, `LineItem`. */
export function looksLikeCode(name: string): boolean {
  return /_|\p{Ll}\p{Lu}/u.test(name);
}

/** Near to what the tokenizers of code models give. */
export function estimateTokens(text: string): number {
  return text.match(/ ?_?(?:[A-Z]?[a-z]{1,8}|[A-Z]{1,4})|\s*\n\s*|\d| ?[!-/:-@[-`{-~]{1,2}|\S/g)?.length ?? 0;
}
