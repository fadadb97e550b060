import { type MessagePort, parentPort } from "node:worker_threads";
import { assembleEngine } from "../assemble";
import { listModels, pullModel } from "../model/admin";
import type { HostApi, WorkerApi } from "./api";
import { connect } from "./channel";

const api = {} as WorkerApi;
const host = connect<HostApi, WorkerApi>(parentPort as MessagePort, api, [
  "onRun",
  "onActivity",
  "onPull",
  "log",
]);
const engine = assembleEngine({ listener: host, editor: host, log: host.log });
const pulls = new Map<string, AbortController>();

Object.assign(api, {
  ...engine,
  listModels: (server) => listModels(server, new AbortController().signal),
  async pullModel(server, name) {
    const pull = new AbortController();
    pulls.set(name, pull);
    try {
      await pullModel(server, name, pull.signal, (progress) => void host.onPull(name, progress));
      return true;
    } catch (error) {
      if (pull.signal.aborted) return false;
      throw error;
    } finally {
      pulls.delete(name);
    }
  },
  cancelPull: async (name) => pulls.get(name)?.abort(),
} satisfies WorkerApi);
