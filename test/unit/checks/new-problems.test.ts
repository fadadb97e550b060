import assert from "node:assert/strict";
import { newProblems } from "../../../src/checks/new-problems";

const problem = (line, message = "x is unknown") => ({ kind: "type", message, line });
const candidate = {
  source: { path: "a", language: "go", text: "head\nstub\ntail", trusted: false },
  text: "head\none\ntwo\ntail",
  lines: { start: 0, end: 3 },
};

describe("new problems", () => {
  it("excuses an earlier problem whose line moved", () => {
    assert.deepEqual(newProblems([problem(2, "see line 3")], [problem(3, "see line 4")], candidate), []);
  });

  it("keeps the same problem on a new line", () => {
    assert.deepEqual(newProblems([problem(1), problem(2)], [problem(1), problem(3)], candidate), [
      problem(1),
    ]);
  });

  it("keeps a missing result, which the stub lacked too", () => {
    const lacking = [problem(0, "missing return")];
    assert.deepEqual(newProblems(lacking, lacking, candidate), lacking);
  });
});
