import { sliceLines } from "../../lines";
import { callText, expectedText } from "../behaviour";
import { frameOf } from "../edit/frame";
import { reindent } from "../edit/indent";
import { functionAt, isParsed, type Site } from "../edit/site";
import type { Snippet } from "../ports/project";
import type { Run } from "../run";

const SURROUNDING_LINES = 40;
const MOST_EXAMPLES = 4;

/**
 * How every request of a run begins. What never changes comes first, because the server reads a prefix that it
 * has seen before for free.
 */
export function briefOf(run: Run, site: Site): string {
  const unseen = run.examples
    .filter(({ origin }) => origin === "confirmed" || origin === "test")
    .slice(-MOST_EXAMPLES);
  return [
    snippetsText(run, site, run.context),
    taskOf(run, site),
    run.instruction,
    ...run.feedback,
    unseen.map((example) => `${callText(example)} must ${expectedText(example)}.`).join("\n"),
    snippetsText(
      run,
      site,
      run.lookups.flatMap(({ found }) => found),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function fenceOf(run: Run, site: Site): string {
  return "```" + (site.syntax?.language.fence ?? run.source.language);
}

export function fenced(run: Run, site: Site, code: string): string {
  return `${fenceOf(run, site)}\n${code}\n\`\`\``;
}

export function flushLeft(site: Site, code: string): string {
  return reindent(code, { ...site, indent: "" });
}

function snippetsText(run: Run, site: Site, snippets: Snippet[]): string {
  if (snippets.length === 0) return "";
  return `This code already exists:\n${fenced(run, site, snippets.map(({ text }) => text).join("\n\n"))}`;
}

function taskOf(run: Run, site: Site): string {
  const language = site.syntax?.language.name ?? run.source.language;
  const show = (code: string): string => fenced(run, site, flushLeft(site, code));
  const { kind, callee } = run.target;
  const what = callee?.owner ? `method of ${callee.owner}` : "function";
  const around = surroundings(site);
  switch (kind) {
    case "stub": {
      const frame = isParsed(site) ? frameOf({ ...site, revised: undefined }) : undefined;
      return `Implement this ${language} ${what}.\n${show(frame ? frame.head + frame.tail : site.code)}`;
    }
    case "comment":
      return `Write the ${language} ${site.syntax ? what : "code"} that this comment asks for.\n${show(site.code)}`;
    case "statements":
      return `${show(around ?? site.code)}\n\nWrite only the new ${language} statements that belong under this comment:\n${flushLeft(site, site.code)}`;
    default: {
      const goal = run.instruction ? "as asked below" : "to be correct and clear";
      const task = `Rewrite this ${language} ${kind === "function" ? what : "code"} ${goal}. Write it out in full.\n${show(site.code)}`;
      return kind === "code" && around
        ? `${show(around)}\n\nThe next lines are part of that function. ${task}`
        : task;
    }
  }
}

/** The function that the target lies in. Of a long one, its head and the lines near the target. */
function surroundings(site: Site): string | undefined {
  const around = isParsed(site) ? functionAt(site) : undefined;
  if (!around) return undefined;
  const { lines } = site.target;
  const start = Math.max(around.docStart, lines.start - 2 * SURROUNDING_LINES);
  const near = sliceLines(site.text, {
    start,
    end: Math.min(around.lines.end, lines.end + SURROUNDING_LINES),
  });
  return start > around.lines.start ? `${around.signature}\n${near}` : near;
}
