import { z } from "zod";
import { answerOf } from "../edit/blocks";
import { mayChangeFrame } from "../edit/fill-frame";
import { frameOf } from "../edit/frame";
import { isParsed, type Site } from "../edit/site";
import { MAX_REPLY_TOKENS } from "../limits";
import type { Message, ModelRequest, Usage } from "../ports/model";
import type { Draft, Run } from "../run";
import type { StepContext } from "../step";
import { briefOf, fenced, fenceOf, flushLeft } from "./brief";

const SYSTEM = "You are an expert programmer.";
const SAMPLING_TEMPERATURE = 0.8;
const BODY_TOKENS = 400;

export function briefOnly(run: Run, site: Site): Message[] {
  return messages(run, site, "");
}

/** A first draft or a fresh sample. Neither sees an earlier draft. */
export function generateRequest(run: Run, site: Site): ModelRequest {
  return draftRequest(run, site, "", run.iterations.length === 0 ? 0 : SAMPLING_TEMPERATURE);
}

export function improveRequest(
  run: Run,
  site: Site,
  draft: Draft,
  complaints: string[],
  isRetry: boolean,
): ModelRequest {
  const problems =
    complaints.length > 0
      ? `It has these problems:\n${complaints.map((one) => `- ${one}`).join("\n")}\n`
      : "";
  const wish = run.round.feedbackOn !== undefined ? `Change it as asked: ${run.feedback.at(-1)}\n` : "";
  const request = `This is a draft:\n${fenced(run, site, shownDraft(site, draft))}\n${problems}${wish}Write the corrected code in full.`;
  return draftRequest(run, site, request, isRetry ? SAMPLING_TEMPERATURE : 0);
}

/** The draft without the doc comment, which the brief already holds. */
export function shownDraft(site: Site, { code }: Draft): string {
  const frame =
    isParsed(site) && /stub|function/.test(site.target.kind)
      ? frameOf({ ...site, revised: undefined })
      : undefined;
  const known = frame
    ? [frame.above, frame.docstring]
    : site.target.kind === "code"
      ? []
      : [`${site.code}\n`];
  return flushLeft(
    site,
    known.reduce((rest, part) => rest.replace(part, ""), code),
  );
}

/** Asks for JSON. A reply that does not fit the schema gives no answer, and is no fault. */
export async function askFor<T>(
  schema: z.ZodType<T>,
  question: { run: Run; site: Site; model: string; text: string; maxTokens: number },
  { model, signal }: StepContext,
): Promise<{ answer?: T; usage: Usage }> {
  const { run, site, text, maxTokens } = question;
  const { text: reply, usage } = await model.complete(
    {
      model: question.model,
      messages: messages(run, site, text),
      schema: z.toJSONSchema(schema),
      temperature: 0,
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

function draftRequest(run: Run, site: Site, request: string, temperature: number): ModelRequest {
  const rewritten = site.revised?.code ?? (/function|code/.test(site.target.kind) ? site.code : "");
  // A limit that a rambling reply meets early saves time, and one that real code meets is raised.
  const cutOffs = run.iterations.filter(({ draft }) => !draft).length;
  return {
    model: run.settings.model,
    messages: messages(run, site, request),
    prefill: prefillOf(run, site),
    temperature,
    seed: run.settings.seed + run.iterations.length,
    maxTokens: Math.min(MAX_REPLY_TOKENS, BODY_TOKENS * (1 + cutOffs) + Math.ceil(rewritten.length / 2)),
  };
}

/** The model writes only what is new: the fence and the signature are written for it. */
function prefillOf(run: Run, site: Site): string {
  const keepsFrame = isParsed(site) && /stub|function/.test(site.target.kind) && !mayChangeFrame(site.words);
  const frame = keepsFrame ? frameOf(site) : undefined;
  if (!frame) return fenceOf(run, site);
  // Without a docstring in place, a model spends its first hundred tokens copying the user's.
  const summary = /[\p{L}\d][^\n"\\]*/u.exec(
    frame.docstring.replace(/^\s*\w*("""|''')|("""|''')$/g, ""),
  )?.[0];
  const docstring = summary ? `\n${frame.bodyIndent}"""${summary.trim()}"""` : "";
  return `${fenceOf(run, site)}\n${flushLeft(site, frame.opening + docstring)}`;
}

function messages(run: Run, site: Site, request: string): Message[] {
  return [
    { role: "system", content: SYSTEM },
    { role: "user", content: [briefOf(run, site), request].filter(Boolean).join("\n\n") },
  ];
}
