import { Fault } from "../../fault";
import { normalise } from "../../lines";
import { sameCall } from "../behaviour";
import { withDocumentedExamples } from "../edit/document-examples";
import { editedDraft } from "../edit/edited-draft";
import { siteOf } from "../edit/site";
import { MAX_WORDS_CHARACTERS, refuseBadSettings, refuseOver } from "../limits";
import { bestIteration } from "../offer";
import type { Example } from "../ports/checks";
import type { Decision, Draft, Run, Step } from "../run";
import { type StepContext, withIteration } from "../step";
import { withCodeToChange } from "../unchanged";
import { withDraft } from "./draft";

export async function applyDecision(run: Run, decision: Decision, context: StepContext): Promise<Run> {
  switch (decision.kind) {
    case "accept":
      return { ...run, status: "accepted" };
    case "discard":
      return { ...run, status: "discarded" };
    case "retry": {
      const settled = { ...run, settings: decision.settings ?? run.settings };
      refuseBadSettings(settled.settings);
      if (run.next.node === "decide") return newRound(settled, { node: "generate" });
      // A look-up is planned again, and a run with the user's privileges needs a new click.
      const { next } = run;
      return going(
        settled,
        next.node === "lookup"
          ? { node: "plan", iteration: next.iteration }
          : next.node === "environment"
            ? { node: "review" }
            : next,
      );
    }
    case "feedback":
      return withFeedback(run, decision.iteration, decision.text, context);
    case "example": {
      const { setup, expression } = decision.call;
      const example: Example = { setup, expression, expected: decision.expected, origin: "confirmed" };
      const others = run.examples.filter((one) => !sameCall(one, example));
      return newRound(withExamples(run, [...others, example]), { node: "review" });
    }
    case "drop-example": {
      const rest = withExamples(run, run.examples.toSpliced(decision.example, 1));
      const pending =
        run.conflict && run.feedback.at(-1) !== run.conflict.feedback ? run.conflict.feedback : undefined;
      return pending
        ? withFeedback(rest, run.round.feedbackOn ?? 0, pending, context)
        : newRound(rest, { node: "review" });
    }
    case "drop-feedback": {
      const feedback = run.feedback.filter((text) => text !== run.conflict?.feedback);
      return { ...run, feedback, unchanged: undefined, conflict: undefined, stopReason: "nothing-to-ask" };
    }
    case "edit":
      return withEdit(
        run,
        decision.iteration,
        await editedDraft(run, draftAt(run, decision.iteration), normalise(decision.text)),
      );
    case "document-examples": {
      const draft = draftAt(run, decision.iteration);
      const confirmed = run.examples.filter(({ origin }) => origin === "confirmed");
      const lines = (raw: boolean): string[][] =>
        confirmed.map((example) => context.checks.writeExamples(run.source.language, [example], raw));
      return withEdit(
        run,
        decision.iteration,
        withDocumentedExamples(await siteOf(run, draft), draft, lines),
      );
    }
    case "apply-finding": {
      const { iteration } = decision;
      const finding = run.iterations[iteration]?.review?.findings[decision.finding];
      // A check's finding asks for nothing new, and no value in a model's may become an example.
      return finding?.by === "model"
        ? improving({ ...run, feedback: [...run.feedback, finding.message] }, run.examples, iteration)
        : newRound(run, { node: "improve", iteration });
    }
    case "dismiss-finding": {
      const marked = withIteration(run, decision.iteration, ({ review }) => ({
        review: review && {
          ...review,
          findings: review.findings.map((one, at) =>
            at === decision.finding ? { ...one, dismissed: true } : one,
          ),
        },
      }));
      return run.stopReason ? marked : applyDecision(marked, { kind: "retry" }, context);
    }
    case "run-in-environment":
      if (!run.source.trusted)
        throw new Fault("bad-input", "Drafts run in your environment only in a trusted workspace.");
      return going(run, { node: "environment", iteration: decision.iteration });
  }
}

async function withFeedback(
  run: Run,
  iteration: number,
  words: string,
  { checks }: StepContext,
): Promise<Run> {
  refuseOver(MAX_WORDS_CHARACTERS, "The feedback", words, "Shorten it.");
  const text = normalise(words).trim();
  const callee = run.iterations[iteration]?.draft?.callee ?? run.target.callee;
  const read = callee
    ? await checks.readExamples(run.source, text, callee, "instruction")
    : { examples: [], unread: [] };

  const spelling = ({ expected }: Example): string => expected.text.replace(/[\s"']|\.0\b/g, "");
  const example = run.examples.findIndex((old) =>
    read.examples.some((one) => sameCall(one, old) && spelling(one) !== spelling(old)),
  );
  if (example >= 0) {
    return {
      ...run,
      round: { start: run.iterations.length, feedbackOn: iteration },
      next: { node: "decide" },
      stopReason: "conflict",
      conflict: { example, feedback: text },
    };
  }
  const added = read.examples.filter((one) => !run.examples.some((old) => sameCall(one, old)));
  const informed = {
    ...run,
    feedback: [...run.feedback, text],
    unreadExamples: [...run.unreadExamples, ...read.unread],
  };
  return improving(informed, [...run.examples, ...added], iteration);
}

/** Feedback can allow a change of behaviour, so the facts are gathered again even with the same examples. */
async function improving(run: Run, examples: Example[], iteration: number): Promise<Run> {
  const noted = await withCodeToChange(run, run.iterations[iteration]?.draft);
  return {
    ...going(withExamples(noted, examples), { node: "improve", iteration }),
    round: { start: run.iterations.length, feedbackOn: iteration },
  };
}

/** Every draft is checked again, and until then none counts as passed. */
function withExamples(run: Run, examples: Example[]): Run {
  const iterations = run.iterations.map(({ review, ...rest }) => {
    if (!review || review.examples.length + review.probes.length === 0) return { ...rest, review };
    const blank = { examples: [], probes: [], failure: undefined, environment: undefined, sameAs: undefined };
    return {
      ...rest,
      review: {
        ...review,
        ...blank,
        verdict: "untested" as const,
        summary: "Not checked again yet",
        stale: true,
      },
    };
  });
  const probes = run.probes?.filter((probe) => !examples.some((example) => sameCall(probe, example)));
  return { ...run, examples, probes, iterations, original: undefined };
}

function withEdit(run: Run, parent: number, draft: Draft): Run {
  return withDraft(newRound(run, { node: "review" }), {
    origin: "edited",
    parent,
    draft,
    elapsedMs: 0,
    usage: [],
  });
}

function draftAt(run: Run, iteration: number): Draft {
  const draft = run.iterations[iteration]?.draft ?? run.iterations[bestIteration(run) ?? -1]?.draft;
  if (!draft) throw new Fault("bad-input", "There is no draft to change yet.");
  return draft;
}

function newRound(run: Run, next: Step): Run {
  return { ...going(run, next), round: { start: run.iterations.length } };
}

function going(run: Run, next: Step): Run {
  return { ...run, next, status: "running", stopReason: undefined, fault: undefined, conflict: undefined };
}
