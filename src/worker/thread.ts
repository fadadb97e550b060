import { Worker } from "node:worker_threads";
import { Fault } from "../fault";
import type { HostApi, WorkerApi } from "./api";
import { connect } from "./channel";

/** The worker as the host sees it. It starts on first use, and again on the first use after it has died. */
export class EngineThread {
  #current?: { worker: Worker; api: WorkerApi };

  constructor(
    private readonly script: string,
    private readonly host: HostApi,
  ) {}

  get api(): WorkerApi {
    return (this.#current ??= this.#start()).api;
  }

  async dispose(): Promise<void> {
    const current = this.#current;
    await current?.api.dispose();
    await current?.worker.terminate();
  }

  #start(): { worker: Worker; api: WorkerApi } {
    const worker = new Worker(this.script);
    const api = connect<WorkerApi, HostApi>(worker, this.host);
    let reason: string | undefined;
    worker.on("error", (error) => (reason = error.message));
    worker.on("exit", (code) => {
      this.#current = undefined;
      this.host.log(`The engine's thread ended with code ${code}.`);
      const message = `Redraft's engine stopped (${reason ?? `exit code ${code}`}). Try again, and it starts anew.`;
      api.$close(new Fault("internal", message));
    });
    return { worker, api };
  }
}
