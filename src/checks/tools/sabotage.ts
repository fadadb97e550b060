import type { Candidate } from "../../engine/ports/checks";
import { languageNamed } from "../../languages";
import { loadSyntax } from "../../languages/syntax";
import { contains } from "../../lines";

/** In the report of every test that reaches the broken target. */
export const SABOTAGE = "redraft-broke-this";

/** The condition keeps the code below it reachable, so that the file still compiles. */
const FAILURES: Record<string, string> = {
  python: `raise RuntimeError("${SABOTAGE}")`,
  go: `if true { panic("${SABOTAGE}") };`,
  rust: `if true { panic!("${SABOTAGE}") }`,
};
const THROW = `if (Math.PI) throw new Error("${SABOTAGE}");`;

/** The candidate's text with a target that fails as soon as it is reached. Undefined outside any function. */
export async function sabotaged({ source, text, lines, callee }: Candidate): Promise<string | undefined> {
  const language = languageNamed(source.language);
  if (!language || !callee) return undefined;
  const failure = FAILURES[language.id] ?? THROW;
  const named = (await loadSyntax(language))
    .outline(text)
    .declarations.filter(({ name }) => name === callee.name);
  const body = named.findLast((one) => one.kind === "function" && contains(lines, one.lines))?.body;
  if (body) {
    const old = text.slice(body.from, body.to);
    const broken =
      language.blocks === "indentation"
        ? ` ${failure}`
        : old.startsWith("{")
          ? `{ ${failure}${old.slice(1)}`
          : `{ ${failure} return ${old}; }`;
    return text.slice(0, body.from) + broken + text.slice(body.to);
  }
  // A test that calls the function may still miss the branch that holds these statements.
  if (!named.some((one) => contains(one.lines, lines))) return undefined;
  const all = text.split("\n");
  const indent = /^[ \t]*(?=\S)/m.exec(all.slice(lines.start).join("\n"))?.[0] ?? "";
  return all.toSpliced(lines.start, 0, indent + failure).join("\n");
}
