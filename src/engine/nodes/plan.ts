import { z } from "zod";
import { siteOf } from "../edit/site";
import type { Lookup } from "../ports/project";
import { askFor } from "../prompts/requests";
import type { Finding, Run } from "../run";
import { type Node, subjectOf, withIteration } from "../step";

const MOST_STEPS = 3;
const Choice = z.object({
  action: z.enum(["definition", "members", "usages", "tests", "done"]),
  symbol: z.string(),
});

/** Chooses the next look-up, or goes on to the repair. */
export const plan: Node = async (run, context) => {
  const iteration = subjectOf(run);
  const steps = run.lookups.filter((step) => step.iteration === iteration);
  const findings = run.iterations[iteration]?.review?.findings.filter(({ symbol }) => symbol) ?? [];
  const done = (state: Run): Run => ({ ...state, next: { node: "improve", iteration } });
  if (steps.length >= MOST_STEPS) return done(run);

  const obvious = findings.map(obviousLookup).find((lookup) => isNew(run, lookup));
  if (obvious) return { ...run, next: { node: "lookup", iteration, lookup: obvious } };
  const isAnswered = findings.every(({ symbol }) =>
    run.lookups.some((step) => step.symbol === symbol && step.found.length > 0),
  );
  // A target that needed no context has nothing in the project for the model to ask about.
  if (isAnswered || run.context.length === 0) return done(run);

  context.report({ node: "plan", label: "Choosing what to look up" });
  const tried = steps.map(
    ({ action, symbol, found }) =>
      `${action} of ${symbol}: ${found.length > 0 ? "shown above" : "nothing found"}`,
  );
  const text =
    `A draft had these problems:\n${findings.map(({ message }) => `- ${message}`).join("\n")}\nLooked up so far:\n${tried.join("\n")}\n` +
    `Choose one more thing to look up in the project. Answer in JSON: an action (definition, members, usages, tests, or done) and a symbol.`;
  const question = { run, site: await siteOf(run), model: run.settings.model, text, maxTokens: 40 };
  const { answer, usage } = await askFor(Choice, question, context);
  const charged = withIteration(run, iteration, (one) => ({ usage: [...one.usage, usage] }));
  if (!answer || answer.action === "done") return done(charged);
  const lookup = { action: answer.action, symbol: answer.symbol.trim() };
  return lookup.symbol && isNew(run, lookup)
    ? { ...charged, next: { node: "lookup", iteration, lookup } }
    : done(charged);
};

export const lookUp: Node = async (run, { project, report }) => {
  if (run.next.node !== "lookup") return run;
  const { iteration, lookup } = run.next;
  report({ node: "lookup", label: `Looking up the ${lookup.action} of ${lookup.symbol}` });
  const found = await project.lookUp(run.source, run.target.lines, lookup);
  return {
    ...run,
    lookups: [...run.lookups, { ...lookup, iteration, found }],
    next: { node: "plan", iteration },
  };
};

function obviousLookup({ message, symbol = "" }: Finding): Lookup {
  return {
    action: /\b(attribute|property|member|field|method)\b/i.test(message) ? "members" : "definition",
    symbol,
  };
}

function isNew({ lookups }: Run, { action, symbol }: Lookup): boolean {
  return !lookups.some((step) => step.action === action && step.symbol === symbol);
}
