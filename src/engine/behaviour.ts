import type { Call, Example, Expectation, Outcome } from "./ports/checks";
import type { Review, Run } from "./run";

export interface BehaviourChange {
  call: Call;
  before: Outcome;
  after: Outcome;
}

/** Equal for equal behaviour. Undefined for an outcome that must not be compared. */
export function behaviourOf(outcome: Outcome | undefined): string | undefined {
  switch (outcome?.status) {
    case "returned":
      return `returned ${outcome.key}`;
    case "raised":
      return `raised ${outcome.errorType}`;
    case "runaway":
      return "runaway";
    default:
      return undefined;
  }
}

export function isCrash(outcome: Outcome): boolean {
  return outcome.status === "runaway" || (outcome.status === "raised" && !outcome.deliberate);
}

/** Whether two drafts were seen to do the same on some input, and to differ on none. */
export function agree(a: Review, b: Review): boolean {
  const pairs = a.probes
    .map((outcome, probe) => [behaviourOf(outcome), behaviourOf(b.probes[probe])])
    .filter((pair) => !pair.includes(undefined));
  return pairs.length > 0 && pairs.every(([first, second]) => first === second);
}

/** Where a rewrite does something else than the user's own code did. */
export function changesIn(run: Run, review: Pick<Review, "probes" | "examples">): BehaviourChange[] {
  const outcomesOf = ({ examples, probes }: Pick<Review, "probes" | "examples">): Outcome[] => [
    ...examples.map(({ outcome }) => outcome),
    ...probes,
  ];
  if (!run.original) return [];
  const [old, now] = [outcomesOf(run.original), outcomesOf(review)];
  return [...run.examples, ...(run.probes ?? [])].flatMap((call, index) => {
    const [before, after] = [old[index], now[index]];
    const [was, is] = [behaviourOf(before), behaviourOf(after)];
    return before && after && was && is && was !== is ? [{ call, before, after }] : [];
  });
}

/** What the user asserts by confirming an outcome. Undefined for one that cannot be written down. */
export function expectationOf(outcome: Outcome): Expectation | undefined {
  if (outcome.status === "raised") return { kind: "raises", text: outcome.errorType };
  if (outcome.status !== "returned") return undefined;
  const returnsNothing = /^(None|undefined)$/.test(outcome.shown);
  if (returnsNothing && outcome.changes) return { kind: "changes", text: outcome.changes };
  return { kind: "value", text: outcome.literal ?? outcome.shown };
}

export function sameCall(a: Call, b: Call): boolean {
  const spelling = ({ setup = "", expression }: Call): string =>
    `${setup}\n${expression}`.replace(/(["'])(.*?)\1|\s+/g, (_, quote, text) => (quote ? `"${text}"` : ""));
  return spelling(a) === spelling(b);
}

export function callText({ setup, expression }: Call): string {
  return setup ? `${setup.trim()}\n`.replace(/;?\n/g, "; ") + expression : expression;
}

export function expectedText({ expected }: Example): string {
  if (expected.kind === "raises") return `raise ${expected.text || "an error"}`;
  return `${expected.kind === "changes" ? "leave" : "give"} ${expected.text}`;
}
