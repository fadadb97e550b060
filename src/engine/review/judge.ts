import { counted } from "../../plural";
import { behaviourOf, callText, changesIn, expectedText, isCrash } from "../behaviour";
import type { Candidate, Execution, Inspection, Outcome, Problem, Trial } from "../ports/checks";
import type { Finding, Review, Run } from "../run";

const KEEPS_BEHAVIOUR =
  /\b(refactor|simpl|clean|tidy|fast|speed|optimi|efficien|readab|rename|comment|doc|type|annotat|idiomatic|short|format)/i;
const CHANGES_BEHAVIOUR =
  /\b(return|raise|throw|handle|fix|bug|should|must|instead|support|allow|ignore|also|when|if)/i;
const PROBLEM_TITLES = {
  syntax: "Syntax error",
  "unknown-name": "Unknown name",
  type: "Type error",
} as const;

export function failedReview(failure: Review["failure"], summary: string, findings: Finding[] = []): Review {
  return {
    verdict: "failed",
    summary,
    failure,
    findings,
    checked: [],
    skipped: [],
    examples: [],
    probes: [],
  };
}

/** A problem found without running the draft is its whole review. */
export function judgeProblems(
  candidate: Candidate,
  { problems, checked, skipped }: Inspection,
): Review | undefined {
  const first = problems.find(({ kind }) => kind === "syntax") ?? problems[0];
  if (!first) return undefined;
  const findingOf = ({ kind, message, line, symbol }: Problem): Finding => ({
    ...fact(candidate, message, line),
    category: kind === "syntax" ? "correctness" : "API use",
    symbol,
  });
  const review = failedReview(
    first.kind,
    `${PROBLEM_TITLES[first.kind]}: ${first.message}`,
    problems.map(findingOf),
  );
  return { ...review, checked, skipped };
}

/** Turns what a draft did on the examples, and then on the probes, into its verdict. */
export function judgeExecution(
  run: Run,
  candidate: Candidate,
  inspection: Inspection,
  execution: Execution,
): Review {
  const { checked, skipped } = inspection;
  const base = { checked, skipped, findings: [], examples: [], probes: [] };
  if (!execution.ran) return { ...base, verdict: "untested", summary: `Not run: ${execution.reason}` };

  const examples = execution.trials.slice(0, run.examples.length);
  const probes = execution.trials.slice(run.examples.length).map(({ outcome }) => outcome);
  const ran = { ...base, examples, probes };
  const passed = `Passed ${examples.filter(({ holds }) => holds).length} of ${counted(examples.length, "example")}`;

  const missed = run.examples.flatMap((example, index) => {
    const trial = examples[index];
    return trial?.holds === false ? [{ example, outcome: trial.outcome }] : [];
  });
  if (missed.length > 0) {
    const findings = missed.map(({ example, outcome }) =>
      fact(
        candidate,
        `${callText(example)} must ${expectedText(example)}, but ${didText(outcome)}`,
        lineOf(outcome),
      ),
    );
    // Mending a crash is no use in a draft that also gives wrong answers.
    const isMechanical = missed.every(({ outcome }) => outcome.status === "raised" && !outcome.deliberate);
    return {
      ...ran,
      verdict: "failed",
      failure: isMechanical ? "crash" : "wrong-output",
      summary: passed,
      findings,
    };
  }

  const changes = mayChangeBehaviour(run) ? [] : changesIn(run, ran).filter(({ before }) => !isCrash(before));
  if (changes.length > 0) {
    const findings = changes.map(({ call, before, after }) =>
      fact(
        candidate,
        `For ${callText(call)} the original ${didText(before, "")}, but ${didText(after)}`,
        lineOf(after),
      ),
    );
    const summary = `Behaves differently from your code on ${counted(changes.length, "input")}`;
    return { ...ran, verdict: "failed", failure: "changed-behaviour", summary, findings };
  }

  const findings = probes.flatMap((outcome, probe): Finding[] => {
    const call = run.probes?.[probe];
    if (!call || !isCrash(outcome)) return [];
    return [
      {
        ...fact(candidate, `For ${callText(call)} ${didText(outcome)}`, lineOf(outcome)),
        category: "edge case",
      },
    ];
  });
  const unjudged = [
    ...new Set(examples.filter(({ holds }) => holds === undefined).map(({ outcome }) => outcome.shown)),
  ];
  const review = { ...ran, findings, skipped: [...skipped, ...unjudged] };
  if (examples.some(({ holds }) => holds) && unjudged.length === 0)
    return { ...review, verdict: "passed", summary: passed };
  return { ...review, verdict: "untested", summary: untestedSummary(examples, probes, passed) };
}

function untestedSummary(examples: Trial[], probes: Outcome[], passed: string): string {
  if (examples.some(({ holds }) => holds)) return `${passed}; the rest could not be judged`;
  const judged = probes.filter(behaviourOf).length;
  const reason =
    (examples[0]?.outcome ?? probes[0])?.shown ?? "there is no example, and no input could be made.";
  if (examples.length > 0 || judged === 0) return `Not run: ${reason}`;
  return `Ran on ${counted(judged, "input")}, with no example to check against`;
}

/** A rewrite must behave as before, unless the user asked for more or the old code fails an example. */
function mayChangeBehaviour(run: Run): boolean {
  const { start, end } = run.target.lines;
  const hasTodo = run.source.text
    .split("\n", end)
    .slice(start)
    .some((line) => /\b(TODO|FIXME)\b/.test(line));
  const asks = [run.instruction, ...run.feedback].some(
    (words) => words !== "" && (CHANGES_BEHAVIOUR.test(words) || !KEEPS_BEHAVIOUR.test(words)),
  );
  return hasTodo || asks || (run.original?.examples.some(({ holds }) => holds === false) ?? false);
}

function didText(outcome: Outcome, subject = "it "): string {
  if (outcome.status === "raised") return `${subject}raises ${outcome.shown}`;
  if (outcome.status !== "returned") return `${subject}does not finish: ${outcome.shown}`;
  return `${subject}gives ${outcome.shown}${outcome.changes ? ` and leaves ${outcome.changes}` : ""}`;
}

function lineOf(outcome: Outcome): number | undefined {
  return outcome.status === "raised" ? outcome.line : undefined;
}

/** A finding with no line of its own in the draft goes on the line that names the function. */
function fact({ text, lines, callee }: Candidate, message: string, line: number | undefined): Finding {
  const isInside = line !== undefined && line >= lines.start && line < lines.end;
  const own = text.split("\n", lines.end).slice(lines.start);
  const heading = own.findIndex((one) => !/^\s*(#|\/[/*]|\*)/.test(one) && one.includes(callee?.name ?? ""));
  return {
    by: "check",
    category: "correctness",
    message,
    line: 1 + (isInside ? line - lines.start : Math.max(0, heading)),
  };
}
