import type { Expectation, Outcome } from "../engine/ports/checks";
import type { Iteration } from "../engine/run";

export const ORIGINS: Record<Iteration["origin"], string> = {
  first: "first draft",
  sample: "fresh sample",
  repair: "repair",
  improvement: "improvement",
  feedback: "from your feedback",
  edited: "your edit",
};

export function draftName(iteration: number): string {
  return `Draft ${iteration + 1}`;
}

export function expectationText({ kind, text }: Expectation): string {
  return kind === "raises" ? `raises ${text || "an error"}` : text;
}

export function outcomeText(outcome: Outcome): string {
  if (outcome.status === "raised") return `raises ${outcome.shown}`;
  if (outcome.status !== "returned") return outcome.shown;
  const printed = outcome.printed && `prints ${outcome.printed.trimEnd()}`;
  return [outcome.shown, printed, outcome.changes].filter(Boolean).join("\n");
}

/** What the user says to expect: a value, or `raises` and perhaps the error's type. */
export function readExpectation(typed: string, actual: Outcome): Expectation {
  const text = typed.trim();
  const [isError, type = ""] =
    /^(?:raises?|throws?|(?:an )?error$)(?:\s+(?:an error$)?(.*))?$/i.exec(text) ?? [];
  if (isError) return { kind: "raises", text: type };
  const isChange = actual.status === "returned" && actual.changes && /^[\w$.[\]]+ = /.test(text);
  return { kind: isChange ? "changes" : "value", text };
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`;
}
