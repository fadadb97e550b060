import { normalise } from "../../lines";
import { trimBlankLines } from "./indent";

/** A stretch of a reply that may be the code. */
export interface Block {
  code: string;
  /** Fenced or indented as code, so it is worth repairing when it does not parse. */
  isCode: boolean;
}

/** A fence stands at the start of its line, or opens at the end of a sentence. */
const FENCE =
  /^[ \t]*(?:`{3,}|~{3,})[ \t]*([\w+#-]*)[^\n`]*$|(?<=[:.] ?)`{3,}([\w+#-]*)[ \t]*$|`{3}(?=[ \t]*$)/gm;
const CODE_TAGS =
  /^[ \t]*(?:<\/?(?:code|pre)>|\[\/?(?:PYTHON|JAVASCRIPT|CODE)\]|\\(?:begin|end)\{code\})[ \t]*$/gim;
const NOT_SOURCE = /^(sh|bash|shell|console|text|plaintext|output)$/;
const MOST_FENCES = 24;

/** Best guess first. The reply may have begun inside the prefill's fence, so the text before a fence counts too. */
export function blocksOf(reply: string, ownFence: string): Block[] {
  const text = answerOf(reply).replace(CODE_TAGS, "```");
  const fences = [...text.matchAll(FENCE)].slice(0, MOST_FENCES).map((match) => ({
    from: match.index,
    to: match.index + match[0].length,
    tag: (match[1] ?? match[2] ?? "").toLowerCase(),
  }));
  const lead = text.slice(0, fences[0]?.from);
  const beganInside = !fences[0]?.tag && (fences.length % 2 === 1 || isIndented(lead)) && !endsAsProse(lead);

  const inside: Block[] = [];
  const outside: Block[] = [];
  const spanning: Block[] = [];
  let isOpen = beganInside;
  [{ from: 0, to: 0, tag: "" }, ...fences].forEach((fence, index) => {
    if (index > 0) isOpen = fence.tag !== "" || !isOpen;
    if (NOT_SOURCE.test(fence.tag) && fence.tag !== ownFence) return;
    const until = (last: number): string => trimBlankLines(text.slice(fence.to, fences[last]?.from));
    (isOpen ? inside : outside).push({ code: until(index), isCode: isOpen });
    // The code may hold a fenced block of its own, in a docstring.
    if (endsInsideText(until(index))) spanning.push({ code: until(index + 2), isCode: false });
  });
  return [...inside, ...spanning, ...outside].filter(({ code }) => code !== "");
}

/** The reply without its reasoning, whose opening tag may have been part of the prompt. */
export function answerOf(reply: string): string {
  return normalise(reply)
    .replace(/^[\s\S]*?(?<!["'`])<\/(think|thinking|reasoning)>(?!["'`])/, "")
    .replace(/^\s*<(think|thinking|reasoning)>[\s\S]*/, "")
    .replace(/(<\|[\w-]+\|>|<\/s>)\s*$/, "");
}

export function isIndented(text: string): boolean {
  return /^(?:[ \t]*\n)*(?: {2}|\t)/.test(text);
}

/** Words of a sentence with nothing of code among them. */
export function isProse(line: string): boolean {
  return /^\s*\p{Lu}[\p{L}'’,]*( [^\s=(){};]+){2,}/u.test(line) && !/[{;]\s*$| = /.test(line);
}

function endsAsProse(text: string): boolean {
  const last = text.trimEnd().split("\n").at(-1) ?? "";
  return !/^(\t| {2})/.test(last) && (last.trim() === "" || last.endsWith(":") || isProse(last));
}

function endsInsideText(code: string): boolean {
  return /"""|'''|\/\*/.test(code.replace(/("""|''').*?\1|\/\*.*?\*\//gs, ""));
}
