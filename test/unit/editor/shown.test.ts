import assert from "node:assert/strict";
import { nextShown } from "../../../src/editor/shown";

const iteration = (verdict, index) => ({
  origin: "sample",
  draft: { fingerprint: String(index) },
  review: { verdict, examples: verdict === "untested" ? [] : [{ holds: verdict === "passed" }], probes: [] },
});

function check(shown, verdicts, expected, { status = "running", isPointedAt = false } = {}) {
  const run = { status, iterations: verdicts.map(iteration) };
  assert.equal(nextShown(shown, run, isPointedAt).iteration, expected);
}

describe("the draft on screen", () => {
  const following = { mode: "following", iteration: 0 };
  const awaiting = { mode: "awaiting", iteration: 0, since: 1 };

  it("is the first that there is", () => check({ mode: "following" }, ["failed"], 0, { isPointedAt: true }));
  it("gives way once it has failed", () => check(following, ["failed", "passed"], 1));
  it("stays under the pointer", () => check(following, ["failed", "passed"], 0, { isPointedAt: true }));
  it("stays while it may be what the user wants", () => check(following, ["untested", "passed"], 0));
  it("stays when the user picked it", () => check({ mode: "picked", iteration: 0 }, ["failed", "passed"], 0));
  it("is the one that the user asked for", () =>
    check(awaiting, ["passed", "failed", "passed"], 2, { isPointedAt: true }));
  it("stays when all that was asked for failed", () =>
    check(awaiting, ["passed", "failed"], 0, { status: "waiting" }));
  it("is an earlier one that meets a corrected example", () =>
    check({ ...awaiting, since: 2 }, ["failed", "passed"], 1, { status: "waiting", isPointedAt: true }));
});
