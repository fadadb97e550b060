import { createHash } from "node:crypto";
import type { Call, Example, Expectation, Outcome, Trial } from "../../engine/ports/checks";
import { MEMORY_LIMIT_MB } from "../../sandbox/protocol";
import type { CallReply, Raised, Setback } from "../../sandbox/requests";

export interface Context {
  lineOf(place: Raised["places"][number]): number | undefined;
  isInDraft(line: number): boolean;
  /** Top-level names of the file that were not loaded. */
  omitted: Set<string>;
}

const SHOWN_LENGTH = 300;
const LITERAL_LENGTH = 10_000;
const UNKNOWN_NAME = /^(?:name )?'([^']+)' is not defined/;

export const EXHAUSTED: Record<Extract<Setback, { status: "exhausted" }>["resource"], string> = {
  time: "did not finish in a second, as with an endless loop",
  stack: "recursed without end",
  memory: `used over ${MEMORY_LIMIT_MB} MB of memory`,
  output: "printed without end",
  promise: "waits for something that never happens",
};

/** What a reply says of the draft. */
export function judge(
  { call, isMistyped }: { call: Call | Example; isMistyped: boolean },
  reply: CallReply,
  context: Context,
): Trial {
  const expected = "expected" in call ? call.expected : undefined;
  const trial = (outcome: Outcome, holds: (expected: Expectation) => boolean | undefined): Trial => {
    const held = expected && holds(expected);
    return held === undefined ? { outcome } : { outcome, holds: held };
  };

  switch (reply.status) {
    case "needs-whole":
      return unjudged("the target's module could not be imported");
    case "lacks":
      return unjudged(reply.reason);
    case "exhausted":
      return trial({ status: "runaway", shown: EXHAUSTED[reply.resource] }, () => false);
    case "raised": {
      const { error, phase } = reply;
      const lines = error.places.map(context.lineOf).filter((line) => line !== undefined);
      const line = lines.find(context.isInDraft);
      const unknown =
        /^(Name|Reference)Error$/.test(error.types[0] ?? "") && UNKNOWN_NAME.exec(error.message)?.[1];
      if (unknown && context.omitted.has(unknown))
        return unjudged(`${unknown} is made by the file's top-level work`);
      if (isMistyped && !expected && !error.deliberate)
        return badInput("an argument is not of its parameter's type");
      const isTheDrafts =
        phase === "call"
          ? error.entered || (expected && !unknown && error.types[0] !== "SyntaxError")
          : expected &&
            (line !== undefined ||
              (expected.kind === "raises" && phase === "arguments" && raises(expected, error)));
      if (!isTheDrafts)
        return badInput(`${phase === "setup" ? "the set-up" : "the call"} itself fails: ${showError(error)}`);
      const outcome: Outcome = {
        status: "raised",
        shown: showError(error),
        errorType: error.types[0] ?? "",
        deliberate: error.deliberate,
        line: line ?? lines[0],
      };
      return trial(outcome, (one) => phase !== "setup" && one.kind === "raises" && raises(one, error));
    }
    case "returned": {
      const changes = reply.changes.map((change) => shorten(change)).join("; ");
      const outcome: Outcome = {
        status: "returned",
        shown: shorten(reply.text),
        key: digest([reply.key, reply.printed, ...reply.changes].join("\0")),
        ...(reply.isLiteral && reply.text.length < LITERAL_LENGTH && { literal: reply.text }),
        ...(reply.printed && { printed: shorten(reply.printed) }),
        ...(changes && { changes }),
      };
      if (expected?.kind === "value" && typeof reply.matches !== "boolean") {
        return unjudged(`gave ${outcome.shown}, but the expected value could not be read`);
      }
      return trial(outcome, ({ kind, text }) =>
        kind === "changes" ? text === changes : reply.matches === true,
      );
    }
  }
}

function unjudged(reason: string): Trial {
  return { outcome: { status: "unjudged", shown: shorten(reason) } };
}

function badInput(reason: string): Trial {
  return { outcome: { status: "unjudged", shown: shorten(reason), isBadInput: true } };
}

export function showError({ types, message }: Raised): string {
  return shorten(message ? `${types[0]}: ${message}` : (types[0] ?? ""));
}

function raises({ text, directives }: Extract<Expectation, { kind: "raises" }>, error: Raised): boolean {
  const [, type = "", message = ""] = /^\s*(?:[\w.]*\.)?(\w*)(?::\s*(.*))?$/s.exec(text.trim()) ?? [
    "",
    "",
    text,
  ];
  // "Throws an Error" is said of anything that is thrown.
  if (type && type !== "Error" && !error.types.includes(type)) return false;
  // The interpreter's own wording differs between versions and engines.
  if (!error.deliberate || directives?.includes("+IGNORE_EXCEPTION_DETAIL")) return true;
  const tidy = (one: string): string => one.replace(/\s+/g, " ").trim();
  return message.split("...").every((part) => tidy(error.message).includes(tidy(part)));
}

function shorten(text: string): string {
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).replace(/\p{Surrogate}$/u, "")}…` : text;
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}
