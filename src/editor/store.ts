import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type Run, RUN_VERSION } from "../engine/run";

export interface StoredRun {
  run: Run;
  uri: string;
  shown?: number;
}

const STORE_VERSION = 1;
export const MAX_RUNS = 30;

/** Keeps a workspace's recent runs, one file each. */
export class Store {
  #turn: Promise<unknown> = Promise.resolve();
  readonly #unwritten = new Map<string, StoredRun>();
  /** These go last when there are too many. */
  readonly #undecided = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Of several saves that wait for their turn, only the last is written. */
  save(record: StoredRun): Promise<void> {
    // Names sort by age.
    const name = `${Date.parse(record.run.startedAt)}-${record.run.id}.json`;
    this.#unwritten.set(name, record);
    return this.#inTurn(async () => {
      const latest = this.#unwritten.get(name);
      if (!this.#unwritten.delete(name)) return;
      const json = JSON.stringify({ version: STORE_VERSION, ...latest });
      await mkdir(this.folder, { recursive: true });
      await writeFileAtomic(path.join(this.folder, name), json, { mode: 0o600 });
      if (latest && isUndecided(latest.run)) this.#undecided.add(name);
      else this.#undecided.delete(name);
      const isKept = (file: string): number => Number(this.#undecided.has(path.basename(file)));
      const files = (await this.#files()).sort((a, b) => isKept(b) - isKept(a));
      await Promise.all(files.slice(MAX_RUNS).map((file) => rm(file, { force: true })));
    });
  }

  /** Newest first, without any that is damaged or of another version. */
  list(): Promise<StoredRun[]> {
    return this.#inTurn(async () => {
      const records = await Promise.all((await this.#files()).map(read));
      return records.filter((record) => record !== undefined);
    });
  }

  clear(): Promise<void> {
    return this.#inTurn(() => rm(this.folder, { recursive: true, force: true }));
  }

  async flush(): Promise<void> {
    await this.#turn;
  }

  async #files(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    const stored = names.filter((name) => name.endsWith(".json"));
    return stored
      .sort()
      .reverse()
      .map((name) => path.join(this.folder, name));
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => undefined);
    return result;
  }
}

export function isUndecided({ status }: Run): boolean {
  return status === "running" || status === "waiting";
}

async function read(file: string): Promise<StoredRun | undefined> {
  try {
    const { version, ...record } = JSON.parse(await readFile(file, "utf8"));
    return version === STORE_VERSION && record.run.version === RUN_VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}
