import type { Message, Model } from "../../src/engine/ports/model";
import { sliceLines } from "../../src/lines";
import { type Job, PLACEHOLDER } from "../tasks/task";
import { placeReply } from "./extract";
import {
  ATTEMPT_MS,
  CONTEXT_TOKENS,
  NEW_TOKENS,
  type Setup,
  stopwatch,
  type System,
  tokensIn,
} from "./system";

const START = "<START OF EDIT>";
const STOP = "<END OF EDIT>";
const END_OF_CODE = /^\s*```|<END OF EDIT>/m;
const MAX_TOKENS_ABOVE = 2048;
/** The request's own words and the model's template. */
const FRAME_TOKENS = 150;
const TEXTBOOK_ROUNDS = 3;
const REVIEW_TOKENS = 200;

/** The systems that only talk to the model. All are greedy, and all stop at the end of the code. */
export function baselines(model: Model, { settings }: Setup): Record<"inline" | "lean" | "textbook", System> {
  const greedy = { model: settings.model, temperature: 0, seed: settings.seed };

  /** The reply as a closed block of code. */
  async function write(job: Job, messages: Message[], lead = ""): Promise<string> {
    const { text } = await model.complete(
      { ...greedy, messages, prefill: fence(job) + lead, maxTokens: replyTokens(job) },
      AbortSignal.timeout(ATTEMPT_MS),
      (sofar) => (END_OF_CODE.test(sofar) ? "enough" : "more"),
    );
    return `${fence(job)}${text.split(END_OF_CODE)[0]?.trimEnd()}\n\`\`\``;
  }

  async function inline(job: Job): Promise<string> {
    const above = textAbove(job);
    if (!above) return lean(job);
    const content =
      `${fence(job)}${above}${START}\n${selected(job)}\n${STOP}\n\`\`\`\n\n` +
      `Rewrite the code between ${START} and ${STOP}. ${request(job)}`;
    return write(job, [{ role: "user", content }], `${above}${START}\n`);
  }

  function lean(job: Job): Promise<string> {
    return write(job, [leanPrompt(job)]);
  }

  /** Each round keeps the first prompt and the latest draft, so the server's cache serves it and it fits. */
  async function textbook(job: Job): Promise<string> {
    let draft = await lean(job);
    for (let round = 0; round < TEXTBOOK_ROUNDS; round++) {
      const messages: Message[] = [
        leanPrompt(job),
        { role: "assistant", content: draft },
        {
          role: "user",
          content: "Review that code in a few sentences, for bugs and missed cases. Write no code.",
        },
      ];
      const signal = AbortSignal.timeout(ATTEMPT_MS);
      const review = await model.complete({ ...greedy, messages, maxTokens: REVIEW_TOKENS }, signal);
      draft = await write(job, [
        ...messages,
        { role: "assistant", content: review.text },
        { role: "user", content: "Now write the whole function again, improved as the review says." },
      ]);
    }
    return draft;
  }

  return {
    inline: { ...systemOf(inline), sameAs: ({ job }) => (textAbove(job) ? undefined : "lean") },
    lean: systemOf(lean),
    textbook: systemOf(textbook),
  };
}

function systemOf(reply: (job: Job) => Promise<string>): System {
  return {
    async attempt({ job }) {
      const elapsed = stopwatch();
      const transcript = await reply(job);
      return { ms: elapsed(), transcript, text: await placeReply(job, transcript) };
    },
  };
}

/** Sent twice, so it gets half of the room that the selection and the reply leave in the context. */
function textAbove(job: Job): string {
  const room = (CONTEXT_TOKENS - FRAME_TOKENS - tokensIn(selected(job)) - replyTokens(job)) / 2;
  let left = Math.min(room, MAX_TOKENS_ABOVE);
  const lines = job.source.text.split("\n").slice(0, job.selection.start);
  const kept = lines.slice(lines.findLastIndex((line) => (left -= tokensIn(`${line}\n`)) < 0) + 1).join("\n");
  return kept.trim() && `${kept}\n`;
}

function leanPrompt(job: Job): Message {
  return { role: "user", content: `${fence(job)}${selected(job)}\n\`\`\`\n\n${request(job)}` };
}

/** Unless it is told what to replace, a small model hands the stub back as it is. */
export function request({ source, callee }: Job): string {
  const placeholder = PLACEHOLDER[source.language];
  return `\`${callee.name}\` is not written yet. Replace \`${placeholder}\` with working code that does what its comment says.`;
}

function replyTokens(job: Job): number {
  return tokensIn(selected(job)) + NEW_TOKENS;
}

function selected({ source, selection }: Job): string {
  return sliceLines(source.text, selection);
}

function fence({ source }: Job): string {
  return `\`\`\`${source.language}\n`;
}
