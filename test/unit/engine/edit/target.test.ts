import assert from "node:assert/strict";
import { listStubs, locate } from "../../../../src/engine/open";
import { sliceLines } from "../../../../src/lines";
import { marked } from "../../../support/edit";

function check(name, file, text, kind, code, callee?) {
  it(name, async () => {
    const { source, selection } = marked(file, text);
    const target = await locate(source, selection);
    assert.deepEqual(
      [target.kind, sliceLines(source.text, target.lines), target.callee?.name],
      [kind, code, callee],
    );
  });
}

describe("the target", () => {
  check(
    "of a cursor in a stub is the stub with its comment",
    "a.ts",
    "/** D. */\nfunction f() {\n‸\n}\n",
    "stub",
    "/** D. */\nfunction f() {\n\n}",
    "f",
  );
  check(
    "of a cursor in code is the function",
    "a.py",
    "def f():\n    return ‸1\n",
    "function",
    "def f():\n    return 1",
    "f",
  );
  check(
    "of a cursor on a TODO is the TODO",
    "a.py",
    "def f(x):\n    # TODO: ‸sort\n    return x\n",
    "statements",
    "    # TODO: sort",
    "f",
  );
  check(
    "of a cursor under a comment is the comment",
    "a.py",
    "# add(a, b): the sum\n‸",
    "comment",
    "# add(a, b): the sum",
    "add",
  );
  check("of a placeholder is its stub", "a.py", "def f():\n    «pass»\n", "stub", "def f():\n    pass", "f");
  check(
    "of a file with one stub is the stub",
    "a.py",
    "import os\n\ndef f():\n    ...\n",
    "stub",
    "def f():\n    ...",
    "f",
  );
  check(
    "of lines in a body is those lines",
    "a.py",
    "def f():\n    «x = 1»\n    return x\n",
    "code",
    "    x = 1",
    "f",
  );
  check(
    "of a TODO for a new function is not the function under it",
    "a.py",
    "«# TODO: write g(x)»\ndef f():\n    return 1\n",
    "comment",
    "# TODO: write g(x)",
    "g",
  );
  check(
    "of part of a block comment is all of it",
    "a.js",
    "/*\n «* the mean»\n */\n",
    "comment",
    "/*\n * the mean\n */",
  );

  for (const [name, text, why] of [
    ["a blank place", "x = 1\n\n‸\n", /nothing to refine/],
    ["a selection past the limit", `x = "${"a".repeat(9000)}"`, /limit is 8,000/],
    ["a file past the limit", `«x = 1»${"\n".repeat(2_000_001)}`, /limit is 2,000,000/],
  ] as const) {
    it(`is refused for ${name}`, async () => {
      const { source, selection } = marked("a.py", text);
      await assert.rejects(locate(source, selection), why);
    });
  }
});

describe("the stubs of a file", () => {
  const names = async (file, text) =>
    (await listStubs(marked(file, text).source)).map(({ callee }) => callee?.name);

  it("come callees first", async () => {
    assert.deepEqual(
      await names(
        "a.py",
        'def a():\n    """Uses b."""\n\ndef b():\n    """Uses c and a."""\n\ndef c():\n    pass\n',
      ),
      ["c", "b", "a"],
    );
  });
  it("leave out abstract methods, protocols and overloads", async () => {
    const python =
      "class A(ABC):\n    @abc.abstractmethod\n    def a(self): ...\nclass P(Protocol):\n    def p(self): ...\n@overload\ndef o(x): ...\ndef s(): ...\n";
    assert.deepEqual(await names("a.py", python), ["s"]);
    const typescript =
      "abstract class A { abstract a(): void; constructor(private x: number) {} }\nfunction o(x: 1): void;\nfunction o(x) {}\n";
    assert.deepEqual(await names("a.ts", typescript), ["o"]);
  });
});
