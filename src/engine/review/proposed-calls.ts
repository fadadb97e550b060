import { z } from "zod";
import { siteOf } from "../edit/site";
import type { Call, Callee } from "../ports/checks";
import { fenced } from "../prompts/brief";
import { askFor, shownDraft } from "../prompts/requests";
import type { Draft, Run } from "../run";
import { type StepContext, withIteration } from "../step";

/** A greedy model gives one call several times. */
const TEMPERATURE = 0.7;
const PLAIN = String.raw`[^"();\\\n]`;
const ARGUMENTS = `[(](${PLAIN}|[(]${PLAIN}*[)])*[)]`;

/** Asks the model for inputs, and never for results. The run comes back with the request's cost. */
export async function askForCalls(
  run: Run,
  draft: Draft,
  callee: Callee,
  context: StepContext,
): Promise<[Call[], Run]> {
  context.report({ node: "review", label: "Choosing inputs" });
  const site = await siteOf(run);
  const shown = run.target.kind === "comment" ? `${fenced(run, site, shownDraft(site, draft))}\n` : "";
  const { words, pattern, count } = requestFor(callee, run.source.language);
  // The pattern steers a server that follows schemas. Shown a template instead, a small model copies it.
  const schema = z.object({
    calls: z.array(z.string().meta({ pattern })).meta({ minItems: count, maxItems: count }),
  });
  const text = `${shown}Give ${count} different example ${words} Answer in JSON, as a list named calls.`;
  const question = { run, site, model: run.settings.model, text, maxTokens: 200, temperature: TEMPERATURE };
  const { answer, usage } = await askFor(schema, question, context);
  return [
    (answer?.calls ?? []).slice(0, count).flatMap((line) => callIn(line, callee) ?? []),
    withIteration(run, run.iterations.length - 1, (one) => ({ usage: [...one.usage, usage] })),
  ];
}

function requestFor(
  { name, owner }: Callee,
  language: string,
): { words: string; pattern: string; count: number } {
  const literal = (word: string): string => word.replaceAll("$", "[$]");
  if (!owner) {
    const words = `calls of ${name}, with small literal arguments.`;
    return { words, pattern: `^${literal(name)}${ARGUMENTS}$`, count: 3 };
  }
  const create = `${language === "python" ? "it = " : "const it = new "}${literal(owner)}${ARGUMENTS}`;
  const fill = `(; it[.][a-zA-Z0-9_]+${ARGUMENTS}){0,2}`;
  return {
    words: `uses, with small literal arguments. Each is one line that creates a ${owner}, adds some data to it and then calls ${name}.`,
    pattern: `^${create}${fill}; (it|${literal(owner)})[.]${literal(name)}(${ARGUMENTS})?$`,
    count: 2,
  };
}

function callIn(line: string, { name }: Callee): Call | undefined {
  const steps = line.trim().replace(/;$/, "").split(/;\s+/);
  const expression = (steps.pop() ?? "").replace(/^(?:print|console\.log)\((.*)\)$/s, "$1");
  // Anything after the call would be the model's idea of its result.
  const isCall =
    expression.includes(`${name}(`) && expression.endsWith(")") && !/\)\s*(=|->)|\.\.\.\)/.test(expression);
  if (!isCall && !expression.endsWith(`.${name}`)) return undefined;
  return steps.length > 0 ? { setup: steps.join("\n"), expression } : { expression };
}
