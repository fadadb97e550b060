import type { Call, Candidate, Example, Execution } from "../../engine/ports/checks";
import { declarationOf, parametersOf } from "../../languages/callee";
import type { Syntax } from "../../languages/syntax";
import { namesIn } from "../../project/words";
import type { CallReply, CallRequest, LoadReply } from "../../sandbox/requests";
import type { Sandbox } from "../../sandbox/sandbox";
import type { Dialect } from "./dialect";
import { EXHAUSTED, judge, showError } from "./judge";
import { runRounds } from "./rounds";
import { slice, statementsOf, wholeSlice } from "./slice";
import { watchArguments } from "./watch";

export interface Runner {
  syntax: Syntax;
  dialect: Dialect;
  sandbox: Sandbox;
}

export async function execute(
  candidate: Candidate,
  calls: (Call | Example)[],
  { syntax, dialect, sandbox }: Runner,
  signal: AbortSignal,
): Promise<Execution> {
  const { callee, text, lines } = candidate;
  if (!callee) return { ran: false, reason: "there is no function to call" };
  const statements = statementsOf(syntax, text);
  const declared = new Set(statements.flatMap(({ binds }) => [...binds]));
  const top = callee.owner ?? callee.name;
  if (!declared.has(top)) return { ran: false, reason: `${top} cannot be reached from the top of the file` };
  const target = declarationOf(syntax.outline(text), callee);
  const parameters = target ? parametersOf(target) : [];
  // With no call to try, the names in the body tell whether any could run.
  const body =
    calls.length === 0 && target?.body
      ? text.slice(target.docstring?.to ?? target.body.from, target.body.to)
      : "";
  const reads = new Set(
    statements.filter(({ binds }) => binds.has(top)).flatMap(({ later }) => [...later.reads]),
  );
  const needs = [top, ...new Set(namesIn(body))].filter(
    (name) => name === top || (reads.has(name) && declared.has(name)),
  );

  const mentioned = calls.flatMap((call) =>
    namesIn(`${call.setup} ${call.expression} ${"expected" in call ? call.expected.text : ""}`),
  );
  const names = [...new Set([...needs, ...mentioned])].filter((name) => declared.has(name));
  const watched = calls.map((call) => ({
    call,
    ...watchArguments(syntax, call.expression, callee, parameters),
  }));
  const requests = watched.map(({ call, expression, watches }): CallRequest => {
    const expected = "expected" in call && call.expected.kind === "value" ? call.expected : undefined;
    return {
      action: "call",
      ...dialect.call(call.setup ?? "", expression),
      watches,
      expected: expected && { text: expected.text, directives: expected.directives ?? [] },
    };
  });

  return sandbox.use(dialect.answer, signal, async (run) => {
    const attempt = async (whole: boolean): Promise<Execution> => {
      const kept = (whole ? wholeSlice : slice)(statements, names, callee.name);
      const { load, lineOf } = dialect.program(kept, names);
      const rounds = await runRounds(run, { action: "load", ...load, whole, needs }, requests);
      if (!rounds.loaded) {
        const isPartial = rounds.reply.status === "needs-whole" && !whole;
        return isPartial ? attempt(true) : { ran: false, reason: whyNotLoaded(rounds.reply) };
      }
      const loaded = new Set(kept.flatMap(({ binds }) => [...binds]));
      const context = {
        lineOf,
        isInDraft: (line: number) => lines.start <= line && line < lines.end,
        omitted: new Set([...declared].filter((name) => !loaded.has(name))),
      };
      return {
        ran: true,
        trials: watched.map((one, index) => judge(one, rounds.replies[index] as CallReply, context)),
      };
    };
    return attempt(false);
  });
}

function whyNotLoaded(reply: LoadReply): string {
  if (reply.status === "lacks") return reply.reason;
  const code = "the top-level code that the target needs";
  if (reply.status === "exhausted") return `${code} ${EXHAUSTED[reply.resource]}`;
  return reply.status === "raised" ? `${code} fails with ${showError(reply.error)}` : `${code} does not load`;
}
