import type { Engine, Listener } from "../engine/api";
import type { Server } from "../engine/ports/model";
import type { EditorServices } from "../engine/ports/project";
import type { PullProgress } from "../model/admin";
import type { InstalledModel } from "../model/choice";

/** What the host can ask of the worker. */
export interface WorkerApi extends Engine {
  listModels(server: Server): Promise<InstalledModel[]>;
  /** Resolves to false if it was cancelled. */
  pullModel(server: Server, name: string): Promise<boolean>;
  cancelPull(name: string): Promise<void>;
  dispose(): Promise<void>;
}

/** What the worker can ask of the host, and tell it. */
export interface HostApi extends Listener, EditorServices {
  onPull(name: string, progress: PullProgress): void;
  log(line: string): void;
}
