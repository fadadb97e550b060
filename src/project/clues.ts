import { type LineRange, overlaps } from "../lines";
import { type Definition, definitionsIn, type Module } from "./module";
import { looksLikeCode, NAME, namesIn, stemsOf } from "./words";

/** What a target and its instruction say about the code that they need. */
export interface Clues {
  /** The functions that the target is, or lies in. */
  functions: Definition[];
  /** Names that its code uses and does not itself declare. */
  inCode: Set<string>;
  /** Names that its prose marks as code. */
  inProse: Set<string>;
  /** `a.b` and `a::b`, from both. */
  qualified: [string, string][];
  /** Whether the prose spells out a name, as "tax rate" does `TAX_RATE`. */
  spellsOut(name: string): boolean;
  /** From 0 to 2 by the words that a name shares with the target, or `NAMED`. */
  relevance(name: string): number;
}

export const NAMED = 10;

const PYTHON_PROSE = /"""[^]*?"""|'''[^]*?'''|#.*/g;
const C_PROSE = /\/\*[^]*?\*\/|\/\/.*/g;
const MARKED = new RegExp(
  `[\`{](?:@link |~)?(?:${NAME}\\.)*(${NAME})|(${NAME})(?=\\(|\\.${NAME}| (?:function|helper|method|constant|class))|` +
    `\\b(?:[Uu]s(?:es?|ing)|[Cc]all(?:s|ing)?|via)\\s+(${NAME})`,
  "gu",
);
const DECLARED = new RegExp(`(${NAME})(?=\\s*:?=[^=>])|\\b(?:for|let|const|var|as)\\s+(${NAME})`, "gu");

export function cluesOf(home: Module, lines: LineRange, instruction: string): Clues {
  const functions = definitionsIn(home, (one) => one.kind === "function" && overlaps(one.lines, lines));
  const start = Math.min(lines.start, ...functions.map((one) => one.docStart));
  const end = Math.max(lines.end, ...functions.map((one) => one.lines.end));
  const text = home.lines.slice(start, end).join("\n");
  const proseShape = home.language.lineComment === "#" ? PYTHON_PROSE : C_PROSE;
  const prose = [instruction, ...(text.match(proseShape) ?? [])].join("\n");
  const code = text
    .replace(proseShape, " ")
    .replace(/(["'])(?![A-Z][\w[\], ]*\1)(?:\\.|(?!\1).)*\1(?!\w)/g, " ");
  const captures = (pattern: RegExp, within: string): string[] =>
    [...within.matchAll(pattern)].flatMap((match) => match.slice(1).filter(Boolean));

  const parameters = functions.flatMap((one) => one.parameters.map(({ name }) => name));
  const own = new Set([...functions.map(({ name }) => name), ...parameters]);
  const locals = new Set(captures(DECLARED, code).filter((name) => !/^\p{Lu}/u.test(name)));
  const unqualified = namesIn(code.replace(new RegExp(`(?<!\\.)\\.${NAME}`, "gu"), " "));
  const inCode = new Set(unqualified.filter((name) => !own.has(name) && !locals.has(name)));
  const marked = [
    ...captures(MARKED, prose),
    ...namesIn(prose).filter((name) => looksLikeCode(name) || /^\p{Lu}/u.test(name)),
  ];
  const inProse = new Set(marked.filter((name) => !own.has(name)));
  const pairs = `${code}\n${prose}`.matchAll(new RegExp(`(${NAME})(?=(?:\\.|::|->)(${NAME}))`, "gu"));
  const qualified = [...pairs].map(([, left = "", right = ""]): [string, string] => [left, right]);

  const stems = stemsOf([...own, prose].join(" "));
  const phrase = ` ${stems.join(" ")} `;
  const words = new Set(stems);
  const inName = new Set(stemsOf(functions.map(({ name }) => name).join(" ")));
  const members = new Set(qualified.map(([, right]) => right));
  return {
    functions,
    inCode,
    inProse,
    qualified,
    spellsOut: (name) => phrase.includes(` ${stemsOf(name).join(" ")} `) && stemsOf(name).length > 0,
    relevance(name) {
      if (inCode.has(name) || inProse.has(name) || members.has(name)) return NAMED;
      const parts = stemsOf(name);
      const shared = parts.map((part) => (inName.has(part) ? 2 : words.has(part) ? 1.5 : 0));
      return shared.reduce((sum: number, one) => sum + one, 0) / Math.max(parts.length, 1);
    },
  };
}
