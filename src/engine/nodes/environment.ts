import { candidateOf } from "../draft-text";
import type { Finding, Review } from "../run";
import { type Node, subjectOf, withIteration } from "../step";

/** Runs a draft with the user's privileges. Only a decision of the user leads here, never the router. */
export const runInEnvironment: Node = async (run, { checks, signal, report }) => {
  const iteration = subjectOf(run);
  const { draft, review } = run.iterations[iteration] ?? {};
  if (!draft || !review) return { ...run, next: { node: "review" } };

  report({ node: "environment", label: "Running in your environment" });
  const environment = await checks.runInEnvironment(candidateOf(run, draft), run.examples, signal);
  const { verdict, summary, failures } = environment;
  const findings = failures.map((message): Finding => ({
    by: "check",
    category: "correctness",
    message,
    line: 1,
  }));
  const judged: Partial<Review> =
    verdict === "failed"
      ? { verdict, summary, failure: "wrong-output", findings: [...findings, ...review.findings] }
      : verdict === "passed" && review.verdict !== "failed"
        ? { verdict, summary }
        : {};
  const reviewed = withIteration(run, iteration, () => ({ review: { ...review, ...judged, environment } }));
  if (verdict !== "failed") return { ...reviewed, next: { node: "review" } };
  const explained = withIteration(reviewed, iteration, () => ({
    then: "The failures go back to the model.",
  }));
  return { ...explained, round: { start: run.iterations.length }, next: { node: "improve", iteration } };
};
