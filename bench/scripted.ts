import { createChecks } from "../src/checks";
import { createEngine } from "../src/engine/engine";
import type { Checks } from "../src/engine/ports/checks";
import type { Model, ModelRequest } from "../src/engine/ports/model";
import type { Run } from "../src/engine/run";
import { createProject } from "../src/project";
import { createProjectFiles } from "../src/project/files";
import { requestOf } from "./systems/redraft";
import type { Task } from "./tasks/task";

export interface ScriptedEngine {
  checks: Checks;
  /** Each drafting request gets the next reply, and the cap is their number. Any other request gets nothing. */
  run(task: Task, replies: string[]): Promise<{ run: Run; requests: ModelRequest[] }>;
  dispose(): Promise<void>;
}

/** The real graph, project and checks, with given replies in place of a model. */
export function scriptedEngine(): ScriptedEngine {
  const files = createProjectFiles();
  const checks = createChecks(files);
  const project = createProject(files);
  return {
    checks,
    async run({ job }, replies) {
      const requests: ModelRequest[] = [];
      const model: Model = {
        warm: () => Promise.resolve(),
        async complete(request, _signal, onText) {
          const text = request.schema ? "" : (replies[requests.push(request) - 1] ?? "");
          onText?.(text);
          return {
            text,
            cutOff: false,
            usage: { promptTokens: 0, outputTokens: 0, firstTokenMs: 0, totalMs: 0 },
          };
        },
      };
      const listener = { onRun: () => undefined, onActivity: () => undefined };
      const engine = createEngine({ checks, project, modelFor: () => model }, listener);
      const settings = {
        model: "replay",
        reviewerModel: "",
        maxIterations: replies.length,
        scoreThreshold: 80,
        seed: 0,
      };
      const opened = await engine.open(requestOf(job, settings));
      return { run: await engine.advance(opened, { host: "", protocol: "ollama" }), requests };
    },
    dispose: () => checks.dispose(),
  };
}
