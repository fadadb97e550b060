import { z } from "zod";
import { siteOf } from "../edit/site";
import type { Reviewed } from "../offer";
import { fenced } from "../prompts/brief";
import { askFor, shownDraft } from "../prompts/requests";
import { type Finding, FINDING_CATEGORIES, type Run } from "../run";
import { type StepContext, withIteration } from "../step";

const MOST_FINDINGS = 2;
/** Asked for its score first, a small model gives 100 and then fills the findings with praise. */
const Opinion = z.object({
  findings: z
    .array(z.object({ line: z.int(), category: z.enum(FINDING_CATEGORIES), message: z.string() }))
    .max(MOST_FINDINGS),
  score: z.int().min(0).max(100),
});

/** Adds the model's score and findings to a draft's review. They never change its verdict. */
export async function withOpinion(
  run: Run,
  { index, draft, review }: Reviewed,
  context: StepContext,
): Promise<Run> {
  const site = await siteOf(run);
  const shown = shownDraft(site, draft).split("\n");
  const text =
    `Review this draft.\n${fenced(run, site, shown.map((line, at) => `${at + 1} ${line}`).join("\n"))}\n` +
    `Answer in JSON: findings, each a bug with its line, a category (${FINDING_CATEGORIES.join(", ")}) and a ` +
    `message of one short sentence, and a score from 0 to 100. Right code has no findings.`;
  const model = run.settings.reviewerModel || run.settings.model;
  const { answer, usage } = await askFor(Opinion, { run, site, model, text, maxTokens: 200 }, context);

  // The model saw the draft without its doc comment, so its lines count from the end and begin in the body.
  const hidden = draft.code.split("\n").length - shown.length;
  const distinct = [...new Map(answer?.findings.map((one) => [one.message, one])).values()];
  const findings = await Promise.all(
    distinct.map(async ({ line, category, message }): Promise<Finding> => {
      const names = category === "correctness" || category === "API use" ? codeWords(message) : [];
      const [symbol] = await context.project.declared(
        run.source,
        names.filter((name) => name !== draft.callee?.name),
      );
      return {
        by: "model",
        category,
        message,
        line: hidden + Math.min(shown.length, Math.max(hidden > 0 ? 2 : 1, line)),
        symbol,
      };
    }),
  );
  const skipped = answer ? review.skipped : [...review.skipped, "The model's review could not be read."];
  return withIteration(run, index, (iteration) => ({
    review: {
      ...review,
      score: answer?.score,
      findings: [...review.findings, ...findings],
      skipped,
      awaitsOpinion: false,
    },
    usage: [...iteration.usage, usage],
  }));
}

/** Words that are quoted as code or spelled like it. */
function codeWords(message: string): string[] {
  return message.match(/(?<=[`'])\w+(?=[`'(])|\b\w+(?=\()|\b\w+_\w+|\b\w*[a-z][A-Z]\w*/g) ?? [];
}
