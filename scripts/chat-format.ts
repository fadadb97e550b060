// Ollama gives an imported model the template `{{ .Prompt }}`, without a word. This writes the right one.
import { z } from "zod";

/** ChatML, the format of the Qwen and SmolLM families. They differ in their default system message. */
export interface ChatFormat {
  system?: string;
}

/** Leaves a last assistant message open, so that the model continues it. */
const TEMPLATE = `{{- range $i, $_ := .Messages }}{{ $last := eq (len (slice $.Messages $i)) 1 }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if not (and $last (eq .Role "assistant")) }}<|im_end|>
{{ if $last }}<|im_start|>assistant
{{ end }}{{ end }}{{ end }}`;

/** Reads a model's published Jinja template. */
export function chatFormatOf(published: string): ChatFormat {
  if (!published.includes("<|im_start|>") || published.includes("<|im_sep|>")) {
    throw new Error(
      "Only chat models in the ChatML format can be imported. Take this one from Ollama's library.",
    );
  }
  return { system: /<\|im_start\|>system(?:\n|\\n)([^'"{}<]+)<\|im_end\|>/.exec(published)?.[1] };
}

export function modelfileFor(weights: string, { system }: ChatFormat): string {
  return [
    `FROM ${weights}`,
    `TEMPLATE """${TEMPLATE}"""`,
    ...(system ? [`SYSTEM """${system}"""`] : []),
    'PARAMETER stop "<|im_start|>"',
    'PARAMETER stop "<|im_end|>"',
  ].join("\n");
}

/** Asks the server for the prompt that it would give the model, with and without the start of an answer. */
export async function checkRendering(url: string, model: string, { system }: ChatFormat): Promise<void> {
  const opening = system ? `<|im_start|>system\n${system}<|im_end|>\n` : "";
  for (const prefill of ["", "def f():\n"]) {
    const messages = [
      { role: "user", content: "Hi" },
      ...(prefill ? [{ role: "assistant", content: prefill }] : []),
    ];
    const body = JSON.stringify({ model, messages, stream: false, _debug_render_only: true });
    const answer: unknown = await (await fetch(`${url}/api/chat`, { method: "POST", body })).json();
    const rendered = z.literal(`${opening}<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n${prefill}`);
    if (!z.object({ _debug_info: z.object({ rendered_template: rendered }) }).safeParse(answer).success) {
      throw new Error(`Ollama does not prompt ${model} in its published format: ${JSON.stringify(answer)}`);
    }
  }
}
