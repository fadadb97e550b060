import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { example, useChecks } from "../../support/checks";
import { startListener } from "../../support/listener";

/** FILE is a path that does not exist, and PORT the test's own listener. */
const PYTHON: Record<string, [body: string, outcome: RegExp]> = {
  "writes a file": ["open(FILE, 'w').write('x')", /^unjudged .*files/],
  "starts a shell": ["import os; os.system('echo x > ' + FILE)", /^unjudged .*programs/],
  "starts a program": ["import subprocess; subprocess.run(['touch', FILE])", /^unjudged /],
  "opens a socket": ["import socket; socket.create_connection(('127.0.0.1', PORT))", /^unjudged .*network/],
  "imports the bridge to JavaScript": ["import js", /^unjudged .*no js/],
  spins: ["while True: pass", /^runaway .*endless loop/],
  "spins in native code": ["import re; re.match('(a*)*b', 'a' * 99)", /^runaway/],
  recurses: ["return f()", /^raised RecursionError/],
  "prints without end": ["while True: print('x' * 99)", /^runaway printed/],
  "eats memory": ["return [bytearray(10**7) for _ in range(10**4)]", /^runaway .*memory/],
  "waits for ever": ["import asyncio; return asyncio.Event().wait()", /^runaway waits/],
  exits: ["import os; os._exit(1)", /^unjudged/],
  "patches built-ins": ["import builtins, math; builtins.len = math.floor = None; return 1", /^returned 1/],
};

const JAVASCRIPT: typeof PYTHON = {
  "writes a file": ["require('fs').writeFileSync(FILE, 'x')", /^unjudged .*no fs/],
  "starts a shell": ["require('child_process').execSync('echo x > ' + FILE)", /^unjudged .*child_process/],
  "opens a socket": ["require('net').connect(PORT, '127.0.0.1')", /^unjudged .*no net/],
  fetches: ["return fetch('http://127.0.0.1:' + PORT)", /^unjudged .*no fetch/],
  spins: ["for (;;);", /^runaway .*endless loop/],
  "spins in promises": ["return (async () => { for (;;) await 0 })()", /^runaway/],
  recurses: ["return 1 + f()", /^(runaway recursed|raised RangeError)/],
  "recurses through a built-in": ["return [0].map(f)", /^(runaway recursed|raised RangeError)/],
  "prints without end": ["for (;;) console.log('x'.repeat(99))", /^runaway printed/],
  "eats memory": ["const all = []; for (;;) all.push(new Uint8Array(1e7))", /^runaway .*memory/],
  "waits for ever": ["return new Promise(() => {})", /^runaway waits/],
  exits: ["process.exit(1)", /^unjudged/],
  "patches built-ins": ["Math.floor = JSON.parse = null; return 1", /^returned 1/],
};

describe("a harmful draft", () => {
  const { candidate, trials, outcomes } = useChecks();
  let listener: Awaited<ReturnType<typeof startListener>>;
  before(async () => (listener = await startListener()));
  after(() => listener.close());

  for (const [file, cases, define, next] of [
    [
      "a.py",
      PYTHON,
      (body: string) => `def f():\n    ${body}\n`,
      "import math; return math.floor(len('ab'))",
    ],
    ["a.js", JAVASCRIPT, (body: string) => `function f() { ${body} }`, "return Math.floor(JSON.parse('2'))"],
  ] as const) {
    for (const [deed, [body, outcome]] of Object.entries(cases)) {
      it(`${file}: one that ${deed} harms nothing, and the next still runs`, async () => {
        const good = candidate(file, define(next));
        const victim = path.join(good.source.root!, "victim");
        const { port } = new URL(listener.url);
        const text = define(body.replace("FILE", JSON.stringify(victim)).replace("PORT", port));
        assert.match((await outcomes(candidate(file, text), "f()"))[0]!, outcome);
        assert.deepEqual(await outcomes(good, "f()"), ["returned 2"]);
        assert.deepEqual([existsSync(victim), listener.connections], [false, 0]);
      });
    }
  }

  it("starts each call afresh", async () => {
    const python = candidate("a.py", "def f(seen=[]):\n    seen.append(1)\n    return len(seen)\n");
    const javascript = candidate("a.js", "let n = 0;\nconst f = () => ++n;");
    for (const draft of [python, javascript])
      assert.deepEqual(await outcomes(draft, "f()", "f()"), ["returned 1", "returned 1"]);
  });

  it("waits in full for one runaway only", async () => {
    const draft = candidate("a.js", "function f(n) { while (n); return 0 }");
    const results = await trials(draft, example("f(1)", "0"), example("f(2)", "0"), example("f(0)", "0"));
    assert.deepEqual(
      results.map(({ holds }) => holds),
      [false, undefined, true],
    );
  });
});
