import assert from "node:assert/strict";
import { bootstrap, mean, median, share } from "../../../bench/report/statistics";
import { targetTables } from "../../../bench/report/targets";
import type { Result } from "../../../bench/results";
import { shuffle } from "../../../bench/seeded";
import { placeReply } from "../../../bench/systems/extract";
import { blanksOf } from "../../../bench/tasks/blank";
import { taskOf } from "../../../bench/tasks/forms";
import { withoutExamples } from "../../../bench/tasks/no-examples";
import { exerciseOf } from "../../../bench/tasks/sets";

const HEAD = 'def twice(n):\n    """Doubles n."""\n';
const { job } = taskOf(
  exerciseOf("own.jsonl", { task_id: "Python/1", prompt: `import os\n\n${HEAD}`, test: "#" }),
);

describe("the baselines' extractor", () => {
  const check = async (reply: string, expected: string) =>
    assert.equal(await placeReply(job, reply), `import os\n\n${expected}\n`);

  it("drops prose, demo calls and imports that the file has", () =>
    check(
      "Here:\n```python\nimport os\nimport math\ndef twice(n):\n    return 2 * n\nx = twice(1)\nprint(x)\n```\nDone.",
      "import math\ndef twice(n):\n    return 2 * n",
    ));

  it("keeps a helper, and mends the name", () =>
    check(
      "```\ndef add(a, b):\n    return a + b\ndef double(n):\n    return add(n, n)",
      "def add(a, b):\n    return a + b\ndef twice(n):\n    return add(n, n)",
    ));

  it("takes a body alone", () => check("```python\nreturn 2 * n\n```", `${HEAD}    return 2 * n`));

  it("puts a method back in its class", async () => {
    const text = "export class Box {\n  /** The size. */\n  size(): number {\n    return 1;\n  }\n}\n";
    const [blank] = await blanksOf("typescript", text);
    assert.ok(!blank!.text.includes("return 1"));
    const source = { path: "box.ts", language: "typescript", text: blank!.text, trusted: false } as const;
    const placed = await placeReply({ ...blank!, source }, "```ts\nsize(): number {\n  return 2;\n}\n```");
    assert.equal(placed, "export class Box {\n  size(): number {\n    return 2;\n  }\n}\n");
  });
});

describe("the benchmark's tasks", () => {
  it("loses its examples and keeps its notes", () => {
    const head =
      'def f(n):\n    """Doubles n.\n    >>> f(1)\n    2\n    Note: n is whole.\n    f(2) == 4"""\n';
    assert.equal(withoutExamples(head), 'def f(n):\n    """Doubles n.\n    Note: n is whole.\n    """\n');
  });

  it("keep their order in any subset", () => {
    const items = [..."abcdefgh"].map((id) => ({ id }));
    const kept = ({ id }: { id: string }) => id < "e";
    assert.deepEqual(shuffle(items.filter(kept), 1), shuffle(items, 1).filter(kept));
    assert.notDeepEqual(shuffle(items, 1), shuffle(items, 2));
  });
});

describe("the benchmark's report", () => {
  it("gives medians and intervals", () => {
    assert.deepEqual([median([3, 1, 2]), median([4, 1, 2, 3])], [2, 2.5]);
    const { low, high } = share(Array.from({ length: 10 }, (_, index) => index < 5));
    assert.deepEqual([low.toFixed(3), high.toFixed(3)], ["0.237", "0.763"]);
    const estimate = bootstrap([0, 1, 2, 3, 4, 5], mean);
    assert.ok(estimate.low < 2.5 && estimate.value === 2.5 && estimate.high > 2.5);
  });

  it("compares with the better one-shot, on the tasks that both did", () => {
    const results = (system: Result["system"], marks: string): Result[] =>
      [...marks].map((mark, number) => {
        const key = { task: String(number), form: "as-is", system, label: "" } as const;
        return { ...key, number, model: "m", text: "", ms: 1, right: mark === "+" };
      });
    const table = targetTables([
      ...results("redraft", "+++---"),
      ...results("lean", "----"),
      ...results("inline", "++--"),
    ]);
    assert.match(table, /Wrong results \| As they are \| Inline one-shot \| 4 \| 1 \| 2 \| 0.50×.*\| yes/);
  });
});
