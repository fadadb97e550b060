/** What moves the cursor, starts an escape sequence or reorders text. Tabs and line ends do not. */
const CONTROL = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Spells out control characters, so that text from a model or a server cannot command the terminal. Those
 * that occur in `trusted` stay.
 */
export function visible(text: string, trusted = ""): string {
  const kept = new Set(trusted.match(CONTROL));
  return text.replace(CONTROL, (character) =>
    kept.has(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
