import { sliceLines } from "../lines";
import { sameCall } from "./behaviour";
import { functionAt, isParsed, type Site, siteOf } from "./edit/site";
import type { Callee } from "./ports/checks";
import type { Run } from "./run";
import type { Services } from "./step";

/** Reads the examples in the user's comment, instruction and tests. A draft's text is never a source. */
export async function withUsersExamples(
  run: Run,
  callee: Callee,
  { checks, project }: Omit<Services, "model">,
): Promise<Run> {
  const [comment, instruction, tests] = await Promise.all([
    checks.readExamples(run.source, commentsOf(await siteOf(run)), callee, "comment"),
    checks.readExamples(run.source, run.instruction, callee, "instruction"),
    project.examplesInTests(run.source, callee),
  ]);
  // An instruction that gives a call another result is the newer word on it.
  const older = [...comment.examples, ...tests].filter(
    (one) => !instruction.examples.some((other) => sameCall(one, other)),
  );
  return {
    ...run,
    examples: [...older, ...instruction.examples],
    unreadExamples: [...comment.unread, ...instruction.unread],
  };
}

function commentsOf(site: Site): string {
  const declaration = isParsed(site) && site.target.kind !== "comment" ? functionAt(site) : undefined;
  if (!declaration) return site.code;
  const { docStart, lines, docstring } = declaration;
  const start = Math.min(docStart, site.target.lines.start);
  const comments = site.outline?.comments.filter((one) => one.start >= start && one.end <= lines.end) ?? [];
  const texts = comments.map((comment) => sliceLines(site.text, comment));
  if (docstring) texts.push(site.text.slice(site.text.lastIndexOf("\n", docstring.from) + 1, docstring.to));
  return texts.join("\n\n");
}
