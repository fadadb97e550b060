import * as vscode from "vscode";
import { assetPath } from "../assets";
import type { Activity } from "../engine/api";
import type { Server } from "../engine/ports/model";
import type { Run, Settings } from "../engine/run";
import { Fault } from "../fault";
import type { PullProgress } from "../model/admin";
import { chooseInstalled } from "../model/choice";
import type { WorkerApi } from "../worker/api";
import { EngineThread } from "../worker/thread";
import { editorServices } from "./documents";
import { readServer } from "./server";

/** The engine and the model server, as the rest of the editor reaches them. */
export class Backend {
  readonly log = vscode.window.createOutputChannel("Redraft", { log: true });
  readonly runs = new vscode.EventEmitter<Run>();
  readonly activities = new vscode.EventEmitter<{ runId: string; activity: Activity }>();
  readonly pulls = new vscode.EventEmitter<{ name: string; progress: PullProgress }>();

  readonly #thread = new EngineThread(assetPath("worker.js"), {
    ...editorServices,
    onRun: (run) => this.runs.fire(run),
    onActivity: (runId, activity) => this.activities.fire({ runId, activity }),
    onPull: (name, progress) => this.pulls.fire({ name, progress }),
    log: (line) => this.log.info(line),
  });

  constructor(readonly secrets: vscode.SecretStorage) {}

  get engine(): WorkerApi {
    return this.#thread.api;
  }

  server(): Promise<Server> {
    return readServer(this.secrets);
  }

  /** Fills in a model where the user has chosen none. */
  async withModel(settings: Settings): Promise<Settings> {
    const model = settings.model || chooseInstalled(await this.engine.listModels(await this.server()));
    if (!model) throw new Fault("model-missing", "The server has no model that can write code yet.");
    return { ...settings, model };
  }

  dispose(): Promise<void> {
    return this.#thread.dispose();
  }
}
