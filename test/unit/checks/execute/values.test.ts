import assert from "node:assert/strict";
import { example, useChecks } from "../../../support/checks";

type Row = [body: string, expected: string, holds: boolean | undefined, kind?: "raises"];

const PYTHON: Row[] = [
  ["return 0.1 + 0.2", "0.3", true],
  ["return 0.31", "0.3", false],
  ["return 10.0**9 + 1", "1000000000.0", false],
  ["return [1.0, {'a': (2, 3)}]", '[1,{"a":(2,3)}]', true],
  ["return {'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", true],
  ["return [1, 2]", "(1, 2)", false],
  ["return [True, None]", "[true, null]", true],
  ["return 'YES'", "YES", true],
  ["return 'NO'", "YES", false],
  ["return '10-5'", "10-5", true],
  ["return '1'", "1", false],
  ["return 1", "'1'", false],
  ["return float('nan')", "nan", true],
  ["return None", "", true],
  ["return None", "3", false],
  ["return 3", "the sum of both", undefined],
  ["return list(range(20))", "[0, 1, ..., 19]", true],
  ["return (n * n for n in range(3))", "[0, 1, 4]", true],
  ["print('a'); print(); print('b')", "a\n<BLANKLINE>\nb", true],
  ["print('a')", "b", false],
  ["print('working'); return 2", "working\n2", true],
  ["print('debug'); return 2", "2", true],
  ["return type('P', (), {'__repr__': lambda _: '<P 1.5>'})()", "<P 1.5000000001>", true],
  ["return type('P', (), {'__repr__': lambda _: '<P 1>'})()", "<P 2>", false],
  ["import decimal; return decimal.Decimal('1.5')", "Decimal('1.5')", true],
  ["import sys; return min(sys.maxsize, 2**40)", "2**40", true],
  ["import asyncio; return asyncio.run(asyncio.sleep(60, 4))", "4", true],
  ["import time; time.sleep(60); return 1", "1", true],
  ["import random; return random.random() < 0.5", "True", undefined],
  ["import random; return sorted(random.sample([1, 2], 2))", "[1, 2]", true],
  ["import uuid; return str(uuid.uuid4())", "'x'", undefined],
  ["import datetime; return datetime.date.today().year", "2020", undefined],
  ["raise KeyError('k')", "LookupError", true, "raises"],
  ["raise ValueError('too low')", "ValueError: too low", true, "raises"],
  ["raise ValueError('too low')", "ValueError: too high", false, "raises"],
  ["return 1 % 0", "ZeroDivisionError: integer modulo by zero", true, "raises"],
  ["return 1", "", false, "raises"],
  ["return [][0]", "1", false],
];

const JAVASCRIPT: Row[] = [
  ["return 0.1 + 0.2", "0.3", true],
  ["return { b: [1, 2], a: null }", "{a: null, b: [1,2]}", true],
  ["return [1, 2]", "[2, 1]", false],
  ["return '1'", "1", false],
  ["return 1", "'1'", false],
  ["return 'YES'", "YES", true],
  ["return '2020-01-01'", "2020-01-01", true],
  ["return true", "True", true],
  ["return new Set([2, 1])", "new Set([1, 2])", true],
  ["return new Map([['a', 1]])", "Map(1) { 'a' => 1 }", true],
  ["return new Map([['a', 2]])", "Map(1) { 'a' => 1 }", false],
  ["return new (class P { x = 1 })()", "{ x: 1 }", true],
  ["console.log('n', [1, 'a'])", "n [ 1, 'a' ]", true],
  ["return new URL('b?x=1 2', 'https://example.test/a/').href", "'https://example.test/a/b?x=1%202'", true],
  ["return new TextDecoder().decode(new TextEncoder().encode('é😀'))", "'é😀'", true],
  ["return structuredClone({ a: new Date(0) })", "{ a: new Date(0) }", true],
  ["return new Promise((done) => setTimeout(done, 60_000, 4))", "4", true],
  ["return Object.groupBy([1, 2], (n) => n % 2)", "{ 0: [2], 1: [1] }", true],
  ["const down = (n) => n && 1 + down(n - 1); return down(9000)", "9000", true],
  ["return Math.random() < 0.5", "true", undefined],
  ["return new Date().getFullYear()", "2020", undefined],
  ["throw new RangeError('too low')", "RangeError: too low", true, "raises"],
  ["throw new RangeError('too low')", "TypeError", false, "raises"],
  ["return Promise.reject(new Error('no'))", "Error", true, "raises"],
  ["return null.x", "1", false],
];

describe("comparing a result with an example", () => {
  const { candidate, trials } = useChecks();
  const check = (file: string, define: (body: string) => string, rows: Row[]) => {
    for (const [body, expected, holds, kind] of rows) {
      it(`${file}: ${body} against ${JSON.stringify(expected)}`, async () => {
        const [trial] = await trials(candidate(file, define(body)), example("f()", expected, kind));
        assert.equal(trial!.holds, holds, JSON.stringify(trial));
        assert.equal(trial!.outcome.status === "unjudged", holds === undefined);
      });
    }
  };
  check("a.py", (body) => `def f():\n    ${body}\n`, PYTHON);
  check("a.js", (body) => `function f() {\n  ${body};\n}\n`, JAVASCRIPT);
});
