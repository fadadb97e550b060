// How many raw chat replies become a clean edit. Usage: tsx bench/replies.ts REPLIES.jsonl.gz
import { runScript } from "../scripts/script";
import { textWith } from "../src/engine/draft-text";
import { isProse } from "../src/engine/edit/blocks";
import { readReply } from "../src/engine/edit/read-reply";
import { siteOf } from "../src/engine/edit/site";
import { locate } from "../src/engine/open";
import { readJsonLines } from "./tasks/sets";

interface Row {
  language: "python" | "javascript";
  signature: string;
  reply: string;
  status: string;
}

async function faultIn({ language, signature, reply }: Row): Promise<string | undefined> {
  const text = language === "python" ? `def ${signature}:\n    pass\n` : `function ${signature} {\n}\n`;
  const source = { path: "stub", language, text, trusted: false };
  const run = {
    source,
    target: await locate(source, { start: 0, end: 2 }),
    instruction: "",
    feedback: [],
    iterations: [],
  };
  const site = await siteOf(run);
  const draft = readReply(site, { text: reply, cutOff: false });
  if ("rejected" in draft) return draft.rejected;
  const result = textWith(run, draft);
  const outline = site.syntax?.outline(result);
  const isComment = (line: number): boolean =>
    !!outline?.comments.some(({ start, end }) => start <= line && line < end);
  const isText = (line: string, at: number): boolean =>
    !outline?.stringLines.has(at) && !isComment(at) && (line.includes("```") || isProse(line));
  if (result.split("\n").some(isText)) return "A fence or prose got into the file.";
  if (outline?.errors.length !== 0) return "The edit does not parse.";
  return outline.declarations.some(({ name, isStub }) => name === site.name && !isStub)
    ? undefined
    : "The function is missing.";
}

async function main(path: string): Promise<void> {
  const rows = readJsonLines(path) as Row[];
  const passing = rows.filter(({ status }) => status === "PASS");
  let clean = 0;
  for (const row of passing) {
    const fault = await faultIn(row);
    if (fault) console.log(`Row ${rows.indexOf(row) + 1}: ${fault}`);
    else clean++;
  }
  console.log(
    `${clean} of ${passing.length} passing replies give an edit that parses and defines the function.`,
  );
}

runScript(() => main(process.argv[2] ?? ""));
