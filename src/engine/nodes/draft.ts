import { createPatch } from "diff";
import { candidateOf, textWith } from "../draft-text";
import { watchForEnd } from "../edit/enough";
import { draftOf, readReply } from "../edit/read-reply";
import { type Site, siteOf } from "../edit/site";
import { reviewedDrafts } from "../offer";
import type { ModelRequest } from "../ports/model";
import { generateRequest, improveRequest, SHORT_DOCSTRING } from "../prompts/requests";
import { failedReview } from "../review/judge";
import { pressingFindings } from "../router";
import type { Draft, Iteration, Run } from "../run";
import { type Node, type StepContext, subjectOf } from "../step";
import { withUsersExamples } from "../users-examples";

const MOST_COMPLAINTS = 3;

export const generate: Node = async (run, context) => {
  const site = await siteOf(run);
  const origin = run.iterations.length === 0 ? "first" : "sample";
  if (origin === "first") context.checks.warm(run.source);
  return write(run, site, generateRequest(run, site), { origin }, context);
};

export const improve: Node = async (run, context) => {
  const parent = subjectOf(run);
  const draft = run.iterations[parent]?.draft;
  const isFeedback = run.round.feedbackOn !== undefined && run.iterations.length === run.round.start;
  const site = await siteOf(run, draft);
  if (!draft) return write(run, site, generateRequest(run, site), { origin: "feedback" }, context);

  const drafts = reviewedDrafts(run);
  // What its forebears got wrong goes along, so that no mistake is made twice.
  const complaints = (index: number | undefined): string[] => {
    const one = drafts.find((other) => other.index === index);
    if (!one) return [];
    const own = pressingFindings(one, run.settings.scoreThreshold).map(({ message }) => message);
    return [
      ...own,
      ...complaints(one.parent).map((message) => message.replace(/^(Earlier: )?/, "Earlier: ")),
    ];
  };
  const hasFailed = run.iterations[parent]?.review?.verdict === "failed";
  const origin = isFeedback ? "feedback" : hasFailed ? "repair" : "improvement";
  // A greedy small model answers a failure with a copy of the draft, and a second request with its first answer.
  const isSampled = origin === "repair" || run.iterations.some((one) => one.parent === parent);
  const listed = [...new Set(complaints(parent))].slice(0, MOST_COMPLAINTS);
  const request = improveRequest(run, site, draft, listed, isSampled);
  return write(run, site, request, { origin, parent }, context);
};

/** Appends an iteration, and sends the run to its review. */
export function withDraft(run: Run, iteration: Omit<Iteration, "diff">): Run {
  const { path, text } = run.source;
  const diff = iteration.draft
    ? createPatch(path.replace(/.*[\\/]/, ""), text, textWith(run, iteration.draft))
    : "";
  return { ...run, iterations: [...run.iterations, { ...iteration, diff }], next: { node: "review" } };
}

async function write(
  run: Run,
  site: Site,
  request: ModelRequest,
  lineage: Pick<Iteration, "origin" | "parent">,
  context: StepContext,
): Promise<Run> {
  const started = Date.now();
  const activity =
    lineage.parent === undefined
      ? { node: "generate" as const, label: "Drafting" }
      : { node: "improve" as const, label: "Revising" };
  context.report(activity);
  const usefulPart = watchForEnd(site);
  let useful: string | undefined;
  const reply = await context.model.complete(request, context.signal, (text) => {
    useful = usefulPart(text);
    context.report({ ...activity, text: soFar(request, useful ?? text) });
    return useful === undefined ? "more" : "enough";
  });

  const read = readReply(site, useful === undefined ? reply : { text: useful, cutOff: false });
  const result =
    "rejected" in read
      ? { review: failedReview("no-code", read.rejected) }
      : { draft: await formatted(run, site, read, context) };
  const next = withDraft(run, {
    ...lineage,
    ...result,
    elapsedMs: Date.now() - started,
    usage: [reply.usage],
  });
  // A comment that names no function has examples only once a draft has named it.
  const named = site.name === undefined ? result.draft?.callee : undefined;
  return named ? withUsersExamples(next, named, context) : next;
}

/** The code as far as it is written. A server may continue the prefill, or start anew. */
function soFar({ prefill = "" }: ModelRequest, text: string): string {
  const [, signature = ""] = prefill.split("\n");
  const isAnew = /^\s*```/.test(text) || (signature !== "" && text.includes(signature));
  return (isAnew ? text : prefill + text)
    .split("\n")
    .filter((line) => !line.startsWith("`") && line.trim() !== SHORT_DOCSTRING)
    .join("\n");
}

async function formatted(
  run: Run,
  site: Site,
  draft: Draft,
  { project, signal }: StepContext,
): Promise<Draft> {
  const code = await project.format(candidateOf(run, draft), signal);
  return code === undefined ? draft : draftOf(site, { ...draft, code });
}
