import assert from "node:assert/strict";
import { applyEdits, normalise } from "../../src/lines";
import { readReply } from "../../src/engine/edit/read-reply";
import { siteOf } from "../../src/engine/edit/site";
import { locate, place } from "../../src/engine/open";
import { languageIdOf } from "../../src/languages";

/** `«` and `»` mark the selected lines, and `‸` a bare cursor. With no mark, the whole text is selected. */
export function marked(file, text) {
  const lineOf = (mark) => text.slice(0, text.indexOf(mark)).split("\n").length - 1;
  const selection = text.includes("‸")
    ? { start: lineOf("‸"), end: lineOf("‸") }
    : text.includes("«")
      ? { start: lineOf("«"), end: lineOf("»") + 1 }
      : { start: 0, end: text.split("\n").length };
  const source = {
    path: file,
    language: languageIdOf(file),
    text: text.replace(/[«»‸]/g, ""),
    trusted: false,
  };
  return { source, selection };
}

export async function siteFor(file, text, instruction = "") {
  const { source, selection } = marked(file, text);
  const target = await locate(source, selection);
  const run = {
    source: { ...source, text: normalise(source.text) },
    target,
    instruction,
    feedback: [],
    iterations: [],
  };
  return { source, site: await siteOf(run) };
}

/** The file after a reply is accepted, or the reason why the reply gives no draft. */
export async function edited(file, text, reply, instruction = "") {
  const { source, site } = await siteFor(file, text, instruction);
  const draft = readReply(site, { text: reply, cutOff: false });
  return "rejected" in draft
    ? draft.rejected
    : applyEdits(source.text, await place(source, site.target.lines, draft));
}

export const check = (name, file, text, reply, expected, instruction = "") =>
  it(name, async () => assert.equal(await edited(file, text, reply, instruction), expected));

export const fence = (code, tag = "") => `\`\`\`${tag}\n${code}\n\`\`\``;
