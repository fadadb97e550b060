import { createChecks } from "../../src/checks";
import { createEngine } from "../../src/engine/engine";
import { createProject } from "../../src/project";
import { createProjectFiles } from "../../src/project/files";
import { marked } from "./edit";

const files = createProjectFiles();
const checks = createChecks(files);
after(() => checks.dispose());

const SERVER = { host: "scripted", protocol: "ollama" } as const;
const USAGE = { promptTokens: 0, outputTokens: 0, firstTokenMs: 0, totalMs: 0 };

/**
 * The real engine and checks on a scripted model. Each list is answered in turn, and its last entry repeats.
 * An entry may be a function of the request's signal.
 */
export async function scripted(
  file,
  text,
  script,
  { instruction = "", source: overrides = {}, ports = {}, ...settings } = {},
) {
  const lists = { reviews: [{ score: 90, findings: [] }], calls: [{ calls: [] }], plans: [{}], ...script };
  const requests = { drafts: [], reviews: [], calls: [], plans: [] };
  const model = {
    async warm() {},
    async complete(request, signal, onText) {
      const fields = request.schema?.properties;
      const kind = !fields ? "drafts" : fields.score ? "reviews" : fields.calls ? "calls" : "plans";
      const entry = lists[kind][Math.min(requests[kind].length, lists[kind].length - 1)];
      requests[kind].push({
        ...request,
        prompt: request.messages
          .slice(1)
          .map(({ content }) => content)
          .join("\n"),
      });
      const answer = typeof entry === "function" ? await entry(signal) : entry;
      if (answer.cutOff) return { ...answer, usage: USAGE };
      const reply = typeof answer === "string" ? answer : JSON.stringify(answer);
      onText?.(reply);
      return { text: reply, cutOff: false, usage: USAGE };
    },
  };
  const seen = { runs: [], activities: [] };
  const engine = createEngine(
    { modelFor: () => model, project: createProject(files), checks: { ...checks, ...ports } },
    { onRun: (run) => seen.runs.push(run), onActivity: (_, activity) => seen.activities.push(activity) },
  );
  const { source, selection } = marked(file, text);
  let run = await engine.open({
    source: { ...source, ...overrides },
    selection,
    instruction,
    settings: { model: "m", reviewerModel: "", maxIterations: 5, scoreThreshold: 80, seed: 0, ...settings },
  });
  const advance = async (decision?) =>
    (run = await engine.advance(JSON.parse(JSON.stringify(run)), SERVER, decision));
  return { engine, advance, requests, seen, id: run.id };
}

export const story = (run) =>
  run.iterations.map(({ origin, review }) => `${origin} ${review?.failure ?? review?.verdict}`);

/** A reply that continues a Python function's signature. */
export const body = (...lines) => lines.map((line) => `\n    ${line}`).join("");

/** A model that never answers. `reached` resolves once it has been asked. */
export function silence() {
  let reach;
  const reached = new Promise<AbortSignal>((resolve) => (reach = resolve));
  const entry = (signal) =>
    new Promise(
      (_, reject) => (signal.addEventListener("abort", () => reject(signal.reason)), reach(signal)),
    );
  return { entry, reached };
}
