import assert from "node:assert/strict";
import { readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { MAX_RUNS, Store } from "../../../src/editor/store";
import { RUN_VERSION } from "../../../src/engine/run";
import { folderWith } from "../../support/folder";

const record = (number, status = "discarded") => ({
  uri: "file:///a.py",
  run: { version: RUN_VERSION, id: `run${number}`, startedAt: new Date(2e12 + number).toISOString(), status },
});

describe("the store of runs", () => {
  let folder, store;
  const ids = async () => (await new Store(folder).list()).map(({ run }) => run.id);

  beforeEach(() => {
    folder = folderWith({});
    store = new Store(folder);
  });

  it("keeps the last of many saves", async () => {
    await Promise.all([store.save(record(1, "running")), store.save(record(1, "waiting"))]);
    assert.deepEqual(await new Store(folder).list(), [record(1, "waiting")]);
  });

  it("keeps only the newest runs, and any that is undecided", async () => {
    await store.save(record(0, "waiting"));
    for (let number = 1; number <= MAX_RUNS + 5; number++) await store.save(record(number));
    assert.equal((await readdir(folder)).length, MAX_RUNS);
    assert.equal((await ids())[0], `run${MAX_RUNS + 5}`);
    assert.equal((await ids()).at(-1), "run0");
  });

  it("passes over a damaged file and another version", async () => {
    await store.save(record(1));
    await writeFile(path.join(folder, "2-cut.json"), '{"version":1,"ru');
    await writeFile(path.join(folder, "3-new.json"), JSON.stringify({ ...record(3), version: 99 }));
    assert.deepEqual(await ids(), ["run1"]);
  });

  it("can be cleared, and used again", async () => {
    await Promise.all([store.save(record(1)), store.clear(), store.save(record(2))]);
    assert.deepEqual(await ids(), ["run2"]);
  });
});
