import { z } from "zod";
import { answerOf } from "../edit/blocks";
import { mayChangeFrame } from "../edit/fill-frame";
import { type Frame, frameOf } from "../edit/frame";
import { isParsed, type Site } from "../edit/site";
import { MAX_REPLY_TOKENS } from "../limits";
import type { Message, ModelRequest, Usage } from "../ports/model";
import type { Draft, Run } from "../run";
import type { StepContext } from "../step";
import { briefOf, fenced, fenceOf, flushLeft } from "./brief";

const SYSTEM = "You are an expert programmer.";
const SAMPLING_TEMPERATURE = 0.8;
const BODY_TOKENS = 400;
/** Enough to name a fault. A compiler's list of overloads, or a long output, costs seconds to read. */
const COMPLAINT_CHARACTERS = 200;
/** Without a docstring in place, a model spends its first hundred tokens copying the user's. */
export const SHORT_DOCSTRING = '"""As described above."""';

export function briefOnly(run: Run, site: Site): Message[] {
  return messages(run, site, "");
}

/** A first draft or a fresh sample. Neither sees an earlier draft. */
export function generateRequest(run: Run, site: Site): ModelRequest {
  return draftRequest(run, site, [], run.iterations.length === 0 ? 0 : SAMPLING_TEMPERATURE);
}

/** The draft comes back as the model's own turn, which the server still has in its cache. */
export function improveRequest(
  run: Run,
  site: Site,
  draft: Draft,
  complaints: string[],
  isSampled: boolean,
): ModelRequest {
  const listed = complaints.map((one) => `- ${one.slice(0, COMPLAINT_CHARACTERS)}\n`).join("");
  const problems = listed && `That code has these problems:\n${listed}`;
  const wish = run.round.feedbackOn !== undefined ? `Change it as asked: ${run.feedback.at(-1)}\n` : "";
  const kept = keptFrame(site);
  const turns: Message[] = [
    { role: "assistant", content: fenced(run, site, shownDraft(site, draft, kept && shortDocstring(kept))) },
    { role: "user", content: `${problems}${wish}Write the corrected code in full.` },
  ];
  return draftRequest(run, site, turns, isSampled ? SAMPLING_TEMPERATURE : 0);
}

/** The draft without the doc comment, which the brief already holds. */
export function shownDraft(site: Site, { code }: Draft, docstring = ""): string {
  const frame =
    isParsed(site) && /stub|function/.test(site.target.kind)
      ? frameOf({ ...site, revised: undefined })
      : undefined;
  if (!frame) return flushLeft(site, site.target.kind === "code" ? code : code.replace(`${site.code}\n`, ""));
  return flushLeft(
    site,
    code.replace(frame.above, "").replace(frame.docstring, frame.docstring && docstring),
  );
}

/** Asks for JSON. A reply that does not fit the schema gives no answer, and is no fault. */
export async function askFor<T>(
  schema: z.ZodType<T>,
  question: { run: Run; site: Site; model: string; text: string; maxTokens: number; temperature?: number },
  { model, signal }: StepContext,
): Promise<{ answer?: T; usage: Usage }> {
  const { run, site, text, maxTokens, temperature = 0 } = question;
  const { text: reply, usage } = await model.complete(
    {
      model: question.model,
      messages: messages(run, site, text),
      schema: z.toJSONSchema(schema),
      temperature,
      seed: run.settings.seed,
      maxTokens,
    },
    signal,
  );
  try {
    return { answer: schema.parse(JSON.parse(/\{.*\}/s.exec(answerOf(reply))?.[0] ?? "")), usage };
  } catch {
    return { usage };
  }
}

function draftRequest(run: Run, site: Site, turns: Message[], temperature: number): ModelRequest {
  const rewritten = site.revised?.code ?? (/function|code/.test(site.target.kind) ? site.code : "");
  // A limit that a rambling reply meets early saves time, and one that real code meets is raised.
  const cutOffs = run.iterations.filter(({ draft }) => !draft).length;
  return {
    model: run.settings.model,
    messages: [...briefOnly(run, site), ...turns],
    prefill: prefillOf(run, site),
    temperature,
    seed: run.settings.seed + run.iterations.length,
    maxTokens: Math.min(MAX_REPLY_TOKENS, BODY_TOKENS * (1 + cutOffs) + Math.ceil(rewritten.length / 2)),
  };
}

/** The model writes only what is new: the fence and the signature are written for it. */
function prefillOf(run: Run, site: Site): string {
  const frame = keptFrame(site);
  return fenceOf(run, site) + (frame ? `\n${flushLeft(site, frame.opening + shortDocstring(frame))}` : "");
}

function keptFrame(site: Site): Frame | undefined {
  const isKept = isParsed(site) && /stub|function/.test(site.target.kind) && !mayChangeFrame(site.words);
  return isKept ? frameOf(site) : undefined;
}

function shortDocstring({ docstring, bodyIndent }: Frame): string {
  return docstring && `\n${bodyIndent}${SHORT_DOCSTRING}`;
}

function messages(run: Run, site: Site, request: string): Message[] {
  return [
    { role: "system", content: SYSTEM },
    { role: "user", content: [briefOf(run, site), request].filter(Boolean).join("\n\n") },
  ];
}
