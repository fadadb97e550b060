import assert from "node:assert/strict";
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import diagnostics from "node:diagnostics_channel";
import { once } from "node:events";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../../src/assets";
import { useChecks } from "../../support/checks";
import { never } from "../../support/signal";

const PARENT = path.join(__dirname, "fixtures", "parent.cjs");

describe("the sandbox's process", () => {
  const { checks, candidate, outcomes } = useChecks();
  const returning = (value: number) => candidate("a.js", `const f = () => ${value};`);
  const children: ChildProcess[] = [];
  let onSpawn: ((child: ChildProcess) => void) | undefined;
  const watch = (message: unknown) => {
    const child = (message as { process: ChildProcess }).process;
    children.push(child);
    onSpawn?.(child);
  };
  before(() => diagnostics.subscribe("child_process", watch));
  afterEach(() => (onSpawn = undefined));
  after(() => diagnostics.unsubscribe("child_process", watch));

  it("refuses to start without the permission model", () => {
    const { status, stderr } = spawnSync(process.execPath, [assetPath("sandbox", "child.js"), "javascript"]);
    assert.equal(status, 1);
    assert.match(String(stderr), /permission model is off/);
  });

  it("keeps runs apart that arrive at once", async () => {
    const results = await Promise.all([1, 2, 3].map((n) => outcomes(returning(n), "f()", "-f()")));
    assert.deepEqual(
      results,
      [1, 2, 3].map((n) => [`returned ${n}`, `returned -${n}`]),
    );
  });

  it("stops waiting when aborted", async () => {
    const spinning = checks.execute(
      candidate("a.js", "function f() { for (;;); }"),
      [{ expression: "f()" }],
      AbortSignal.timeout(100),
    );
    await assert.rejects(spinning, { name: "TimeoutError" });
    assert.deepEqual(await outcomes(returning(1), "f()"), ["returned 1"]);
  });

  it("restarts after a kill", async () => {
    await outcomes(returning(1), "f()");
    children.at(-1)!.kill("SIGKILL");
    assert.deepEqual(await outcomes(returning(2), "f()"), ["returned 2"]);
  });

  it("reports a crash that repeats as a fault, and works again afterwards", async () => {
    await outcomes(returning(1), "f()");
    onSpawn = (child) => child.once("spawn", () => child.kill("SIGKILL"));
    children.at(-1)!.kill("SIGKILL");
    await assert.rejects(checks.execute(returning(1), [], never), {
      cause: "sandbox-crashed",
      message: /SIGKILL.*Retry/,
    });
    onSpawn = undefined;
    assert.deepEqual(await outcomes(returning(2), "f()"), ["returned 2"]);
  });

  it("starts from a worker thread", async () => {
    const worker = new Worker(PARENT, { execArgv: [], stdout: true });
    const [pid] = await once(worker.stdout, "data");
    await worker.terminate();
    await ended(Number(String(pid)));
  });

  it("ends when its parent is killed in the middle of a call", async () => {
    const parent = spawn(process.execPath, [PARENT]);
    const [pid] = await once(parent.stdout, "data");
    parent.kill("SIGKILL");
    await ended(Number(String(pid)));
  });
});

/** The test's own time limit fails it if the process stays. */
async function ended(pid: number) {
  assert.ok(pid > 0);
  await assert.rejects(async () => {
    while (process.kill(pid, 0) && !isZombie(pid)) await setTimeout(50);
    throw new Error("ESRCH");
  }, /ESRCH/);
}

/** In a container, nothing may collect an orphan. */
function isZombie(pid: number) {
  return /^\s*Z/.test(String(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout));
}
