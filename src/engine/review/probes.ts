import { z } from "zod";
import { sameCall } from "../behaviour";
import { siteOf } from "../edit/site";
import type { Call, Callee, Candidate } from "../ports/checks";
import { fenced } from "../prompts/brief";
import { askFor, shownDraft } from "../prompts/requests";
import type { Draft, Run } from "../run";
import { type StepContext, withIteration } from "../step";

const MOST_CALLS = 3;
const Calls = z.object({ calls: z.array(z.string()).max(MOST_CALLS) });
const MethodCalls = z.object({
  calls: z.array(z.object({ setup: z.string(), call: z.string() })).max(MOST_CALLS),
});

/** Makes inputs from the types. Only where they give none, and no example does, is the model asked for some. */
export async function withProbes(
  run: Run,
  draft: Draft,
  candidate: Candidate,
  context: StepContext,
): Promise<Run> {
  const invented = await context.checks.inventCalls(candidate);
  const needsModel = invented.length === 0 && (run.examples.length === 0 || rewrites(run));
  const [calls, charged] =
    needsModel && draft.callee ? await askForCalls(run, draft, draft.callee, context) : [invented, run];
  const isNew = (call: Call, index: number): boolean =>
    ![...run.examples, ...calls.slice(0, index)].some((other) => sameCall(call, other));
  return { ...charged, probes: calls.filter(isNew) };
}

/** Runs the user's own code on the same inputs as its rewrites. */
export async function withOriginal(run: Run, { checks, signal }: StepContext): Promise<Run> {
  if (run.original || !rewrites(run)) return run;
  const { source, target, examples, probes = [] } = run;
  const own = { source, text: source.text, lines: target.lines, callee: target.callee };
  const execution = await checks.execute(own, [...examples, ...probes], signal);
  const trials = execution.ran ? execution.trials : [];
  const outcomes = trials.slice(examples.length).map(({ outcome }) => outcome);
  return { ...run, original: { examples: trials.slice(0, examples.length), probes: outcomes } };
}

function rewrites({ target }: Run): boolean {
  return (target.kind === "function" || target.kind === "code") && target.callee !== undefined;
}

async function askForCalls(
  run: Run,
  draft: Draft,
  { name, owner }: Callee,
  context: StepContext,
): Promise<[Call[], Run]> {
  context.report({ node: "review", label: "Choosing inputs" });
  const site = await siteOf(run);
  const shown = run.target.kind === "comment" ? `${fenced(run, site, shownDraft(site, draft))}\n` : "";
  const create = run.source.language === "python" ? `it = ${owner}(...)` : `const it = new ${owner}(...)`;
  const form = owner ? `{"setup": "${create}", "call": "it.${name}(...)"}` : `"${name}(...)"`;
  const text = `${shown}Give ${MOST_CALLS} different example calls of ${name} with small literal arguments, the last for an edge case. Give no results. Answer in JSON: {"calls": [${form}]}`;
  const question = { run, site, model: run.settings.model, text, maxTokens: owner ? 240 : 140 };
  const { answer, usage } = await askFor<z.infer<typeof Calls | typeof MethodCalls>>(
    owner ? MethodCalls : Calls,
    question,
    context,
  );
  const calls = (answer?.calls ?? [])
    .map((one): Call =>
      typeof one === "string" ? { expression: one } : { setup: one.setup, expression: one.call },
    )
    .map((call) => ({
      ...call,
      expression: call.expression
        .trim()
        .replace(/^(?:print|console\.log)\((.*)\);?$/s, "$1")
        .replace(/;$/, ""),
    }))
    // Anything after the call would be the model's idea of its result.
    .filter(
      ({ expression }) =>
        expression.includes(`${name}(`) &&
        expression.endsWith(")") &&
        !/\)\s*(=|->)|\.\.\.\)/.test(expression),
    );
  return [calls, withIteration(run, run.iterations.length - 1, (one) => ({ usage: [...one.usage, usage] }))];
}
