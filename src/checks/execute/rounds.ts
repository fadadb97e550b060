import type { Step, StepResult } from "../../sandbox/protocol";
import type {
  CallReply,
  CallRequest,
  LoadReply,
  LoadRequest,
  Request,
  Setback,
} from "../../sandbox/requests";
import type { RunStep } from "../../sandbox/sandbox";

const LOAD_LIMIT_MS = 2000;
const CALL_LIMIT_MS = 1000;
/** A draft that has run away once gets little time for its other calls. */
const AFTER_RUNAWAY_MS = 40;
/** A coin toss survives this many rounds once in 2,000 times. */
const ROUNDS_WITH_CHANCE = 12;
const VARIES = "the output differs from run to run (it depends on chance or the time)";

export type Rounds = { loaded: false; reply: LoadReply } | { loaded: true; replies: CallReply[] };

/** Loads the module, then makes each call at least twice, each time from the module as it had just loaded. */
export async function runRounds(run: RunStep, load: LoadRequest, calls: CallRequest[]): Promise<Rounds> {
  const ask = async <Reply>(request: Request, step: Omit<Step, "request">): Promise<Answered<Reply>> =>
    replyOf<Reply>(await run(request, step));
  const loadIn = (round: number): Promise<Answered<LoadReply>> =>
    ask(load, { from: "clean", keep: true, limitMs: LOAD_LIMIT_MS, round });
  let limitMs = CALL_LIMIT_MS;
  const callIn = (round: number, request: CallRequest): Promise<Answered<CallReply>> =>
    ask(request, { from: "kept", limitMs, round });

  const loaded = await loadIn(0);
  if (loaded.reply.status !== "loaded") return { loaded: false, reply: loaded.reply };
  const firsts: (Answered<CallReply> & { request: CallRequest })[] = [];
  for (const request of calls) {
    const first = { ...(await callIn(0, request)), request };
    if (first.reply.status === "needs-whole") return { loaded: false, reply: first.reply };
    if (first.reply.status === "exhausted" && /time|memory/.test(first.reply.resource)) {
      if (limitMs === AFTER_RUNAWAY_MS)
        first.reply = { status: "lacks", reason: "stopped early, since another call ran away" };
      limitMs = AFTER_RUNAWAY_MS;
    }
    firsts.push(first);
  }

  const judged = firsts.filter(({ reply }) => reply.status === "returned" || reply.status === "raised");
  // The module's own values may come from the clock or from chance.
  if (loaded.varies && judged.length > 0) {
    const { reply } = await loadIn(1);
    if (reply.status !== "loaded") return { loaded: false, reply };
  }
  limitMs = 2 * CALL_LIMIT_MS;
  for (const first of judged) {
    const deadline = Date.now() + CALL_LIMIT_MS;
    for (
      let round = 1;
      round === 1 || (first.varies && round < ROUNDS_WITH_CHANCE && Date.now() < deadline);
      round++
    ) {
      first.reply = commonTo(first.reply, (await callIn(round, first.request)).reply);
      if (first.reply.status === "lacks") break;
    }
  }
  return { loaded: true, replies: firsts.map(({ reply }) => reply) };
}

interface Answered<Reply> {
  reply: Reply | Setback;
  varies: boolean;
}

export function replyOf<Reply>(result: StepResult): Answered<Reply> {
  switch (result.ended) {
    case "replied":
      return { reply: JSON.parse(result.reply) as Reply, varies: result.varies };
    case "timed-out":
      return { reply: { status: "exhausted", resource: "time" }, varies: false };
    case "excused":
      return { reply: { status: "lacks", reason: result.reason }, varies: false };
    case "trapped":
      if (/call stack/.test(result.error))
        return { reply: { status: "exhausted", resource: "stack" }, varies: false };
      return {
        reply: { status: "lacks", reason: `the sandbox's interpreter failed (${result.error})` },
        varies: false,
      };
  }
}

/** A field that holds a timestamp is left out, so that the rest can still be judged. */
function commonTo(first: CallReply, again: CallReply): CallReply {
  if (first.status === "raised" && again.status === "raised" && first.error.types[0] === again.error.types[0])
    return first;
  if (
    first.status === "returned" &&
    again.status === "returned" &&
    first.key === again.key &&
    first.printed === again.printed
  ) {
    return { ...first, changes: first.changes.filter((change) => again.changes.includes(change)) };
  }
  return { status: "lacks", reason: VARIES };
}
