import assert from "node:assert/strict";
import { check, edited, fence } from "../../../support/edit";

const HEAD = 'def triple(n):\n    """Three times n."""\n';
const STUB = `${HEAD}    pass\n`;
const DONE = `${HEAD}    return n * 3\n`;
const CODE = "def triple(n):\n    return n * 3";

describe("a reply to a stub", () => {
  for (const [name, reply] of Object.entries({
    "reasoning with code in it": `<think>\n${fence("def triple(n):\n    return n + 3", "python")}\n</think>\n${fence(CODE, "python")}`,
    "reasoning whose opening tag was in the prompt": `Perhaps def triple(n): return 0\n</think>\n${CODE}`,
    "prose and a demo": `Here it is:\n\n${fence(`${CODE}\n\nresult = triple(2)\nprint(result)`, "python")}\nRun it:\n${fence("python a.py", "sh")}`,
    "the stub restated first": `You wrote:\n${fence(STUB)}\nFilled in:\n${fence(CODE)}`,
    "no fence": `Sure, here's how you'd do it:\n\n${CODE}\n\nThat's all there is to it, isn't it?`,
    "a fence that never closes": `\`\`\`python\n${CODE}`,
    "a fence inside a list": `1. The code:\n   \`\`\`python\n   def triple(n):\n       return n * 3\n   \`\`\``,
    "a continuation": "\n    return n * 3\n```\nIt multiplies.",
    "a continuation and a demo": "\n    return n * 3\n\nprint(triple(2))",
    "a body at the margin": fence("return n * 3"),
    "another name": fence("def times_three(x):\n    return x * 3"),
    "one line": fence("def triple(n): return n * 3"),
    "its own docstring": fence('def triple(n):\n  """Mine."""\n  return n * 3'),
    CRLF: fence(CODE).replaceAll("\n", "\r\n"),
  })) {
    check(`copes with ${name}`, "a.py", STUB, reply, DONE);
  }

  for (const [name, reply, why] of [
    ["a refusal", "I cannot help with that, sorry.", /no code/],
    ["one word", "Sure", /no code/],
    ["nothing", "", /no code/],
    ["unfinished reasoning", `<think>\n${fence(CODE)}`, /no code/],
    ["the stub again", fence(STUB), /placeholder/],
    [
      "a comment for the code",
      fence("def triple(n):\n    m = n\n    # ... rest of the code ..."),
      /placeholder/,
    ],
  ] as const) {
    it(`gives no draft for ${name}`, async () => assert.match(await edited("a.py", STUB, reply), why));
  }

  check(
    "keeps code that does not parse, for repair",
    "a.py",
    STUB,
    "\n    return (n * 3\n```",
    `${HEAD}    return (n * 3\n`,
  );
  check(
    "keeps a fence inside a string",
    "a.py",
    STUB,
    fence('def triple(n):\n    return """\n```\nx\n```\n"""', "python"),
    `${HEAD}    return """\n\`\`\`\nx\n\`\`\`\n"""\n`,
  );
  check(
    "renames recursive calls and parameters, but not attributes or others' keywords",
    "a.py",
    STUB,
    fence("def f(x):\n    n = x.x\n    return f(x=g(x=x - n))"),
    `${HEAD}    n_ = n.x\n    return triple(n=g(x=n - n_))\n`,
  );
  check(
    "keeps the helpers that it needs, from any block",
    "a.py",
    STUB,
    `${fence("K = 3\n\ndef scale(n):\n    return n * K\n\ndef unused():\n    return 0")}\nThen:\n${fence("def triple(n):\n    return scale(n)")}`,
    `${HEAD}    return scale(n)\n\n\nK = 3\n\n\ndef scale(n):\n    return n * K\n`,
  );
  check(
    "keeps a helper after a continuation",
    "a.py",
    STUB,
    "\n    return scale(n)\n\ndef scale(n):\n    return n * 3\n```",
    `${HEAD}    return scale(n)\n\n\ndef scale(n):\n    return n * 3\n`,
  );
  check(
    "keeps a helper inside a continuation",
    "a.py",
    STUB,
    "\n    def scale(m):\n        return m * 3\n    return scale(n)\n```",
    `${HEAD}    def scale(m):\n        return m * 3\n    return scale(n)\n`,
  );
  check(
    "leaves restated neighbours and decorators alone",
    "a.py",
    `def one():\n    return 1\n\n@cache\n«def triple(n):\n    pass»\n`,
    fence("def one():\n    return 100\n\n@cache\ndef triple(n):\n    return n * 3 * one()"),
    `def one():\n    return 1\n\n@cache\ndef triple(n):\n    return n * 3 * one()\n`,
  );
  check(
    "keeps the user's notes in the body, and drops filler",
    "a.py",
    "def triple(n):\n    # TODO: implement\n\n    # negative numbers too\n    pass\n",
    fence("def triple(n):\n    # negative numbers too\n    return n * 3"),
    "def triple(n):\n    # negative numbers too\n    return n * 3\n",
  );
  check(
    "keeps tabs, a byte order mark, CRLF and the missing last newline",
    "a.py",
    '\uFEFFclass É:\r\n\t«def sign(self, n):\r\n\t\t"""🎉"""\r\n\t\t...»',
    fence("def sign(self, n):\n    if n:\n        return 1\n    return 0"),
    '\uFEFFclass É:\r\n\tdef sign(self, n):\r\n\t\t"""🎉"""\r\n\t\tif n:\r\n\t\t\treturn 1\r\n\t\treturn 0',
  );
  check(
    "puts a method's helpers where they are in scope",
    "a.py",
    "class A:\n    «def f(self):\n        pass»\n",
    fence(
      "def one():\n    return 1\n\nclass A:\n    def f(self):\n        return one() + self.g()\n    def g(self):\n        return 2",
    ),
    "class A:\n    def f(self):\n        def one():\n            return 1\n\n        return one() + self.g()\n\n    def g(self):\n        return 2\n",
  );
});

describe("a reply in a language with braces", () => {
  const TS = "/** Three times. */\nexport function triple(n: number): number {\n";
  for (const [name, reply] of Object.entries({
    "a continuation": "\n  return n * 3;\n}\n\nconsole.log(triple(1));\n```",
    "a body alone": fence("return n * 3;"),
    "an arrow function": fence("const triple = (x) => x * 3;", "ts"),
    "four spaces": fence("function triple(n) {\n    return n * 3;\n}\nmodule.exports = triple;", "js"),
  })) {
    check(
      `copes with ${name}`,
      "a.ts",
      `${TS}  throw new Error("todo");\n}\n`,
      reply,
      `${TS}  return n * 3;\n}\n`,
    );
  }
  check(
    "fills a method",
    "a.tsx",
    "class A {\n  «size(): number {}»\n}\n",
    fence("size(): number {\n  return this.items.length;\n}"),
    "class A {\n  size(): number {\n    return this.items.length;\n  }\n}\n",
  );
  check(
    "fills an arrow function, and spells out a shorthand that it renames",
    "a.js",
    "const wrap = (value) => {};\n",
    fence("function wrap(x) {\n  return { x };\n}"),
    "const wrap = (value) => {\n  return { x: value };\n};\n",
  );
  check(
    "takes one function from a Go program",
    "a.go",
    'package calc\n\n«// Up shouts.\nfunc Up(s string) string {\n\tpanic("todo")\n}»\n',
    fence(
      'package main\n\nimport (\n    "fmt"\n    "strings"\n)\n\nfunc Up(s string) string {\n    return strings.ToUpper(s)\n}\n\nfunc main() {\n    fmt.Println(Up("a"))\n}',
      "go",
    ),
    'package calc\n\nimport "strings"\n\n// Up shouts.\nfunc Up(s string) string {\n\treturn strings.ToUpper(s)\n}\n',
  );
  check(
    "fills Rust",
    "a.rs",
    "/// Counts.\n#[inline]\nfn count(xs: &[i32]) -> usize {\n    todo!()\n}\n",
    "\n    xs.iter().collect::<HashSet<_>>().len()\n}\n```",
    "use std::collections::HashSet;\n\n/// Counts.\n#[inline]\nfn count(xs: &[i32]) -> usize {\n    xs.iter().collect::<HashSet<_>>().len()\n}\n",
  );
  check(
    "takes a method and its helper from a Java class",
    "A.java",
    "class A {\n    «int f(int n) {\n        // TODO\n        return 0;\n    }»\n}\n",
    fence(
      "public class Main {\n  static int f(int n) {\n    return g(n);\n  }\n  static int g(int n) {\n    return n;\n  }\n  public static void main(String[] a) {}\n}",
      "java",
    ),
    "class A {\n    int f(int n) {\n        return g(n);\n    }\n\n    static int g(int n) {\n        return n;\n    }\n}\n",
  );
  check(
    "puts a C helper before its user",
    "a.c",
    "#include <stdio.h>\n\n«int f(int n)\n{\n}»\n",
    fence(
      "#include <stdio.h>\nint g(int n) { return n; }\nint f(int n) {\n    return g(n);\n}\nint main() { return f(1); }",
      "c",
    ),
    "#include <stdio.h>\n\nint g(int n) { return n; }\n\nint f(int n)\n{\n    return g(n);\n}\n",
  );
  check(
    "fills C++",
    "a.cpp",
    "int Shape::area() const {\n}\n",
    "\n    return w * h;\n}",
    "int Shape::area() const {\n    return w * h;\n}\n",
  );
  check(
    "fills an expression-bodied C# method",
    "A.cs",
    "class A\n{\n    «public int F(int n) => throw new NotImplementedException();»\n}\n",
    fence("public int F(int n)\n{\n    return n;\n}", "csharp"),
    "class A\n{\n    public int F(int n) {\n        return n;\n    }\n}\n",
  );
});

describe("the user's signature and comment", () => {
  const OLD = 'def total(xs):\n    """Sums."""\n    return sum(xs)\n';
  const reply = fence(
    'def add_up(items: list, start=0):\n    """Adds them."""\n    return sum(items, start)',
  );
  check(
    "stay without an instruction",
    "a.py",
    OLD,
    fence('def add_up(items):\n    """No."""\n    return sum(items, 0)'),
    OLD.replace("sum(xs)", "sum(xs, 0)"),
  );
  check(
    "follow an instruction about parameters",
    "a.py",
    OLD,
    reply,
    'def total(items: list, start=0):\n    """Sums."""\n    return sum(items, start)\n',
    "add a start parameter",
  );
  check(
    "follow an instruction to rename and document",
    "a.py",
    OLD,
    reply,
    'def add_up(items: list, start=0):\n    """Adds them."""\n    return sum(items, start)\n',
    "rename to add_up and improve the docstring",
  );
});

describe("imports", () => {
  const stub = "«def f(r):\n    pass»\n";
  const done = "def f(r):\n    return math.pi\n";
  const reply = fence("import os\nimport math\n\ndef f(r):\n    return math.pi");
  check(
    "go after the others, once",
    "a.py",
    `import os\n\n${stub}`,
    reply,
    `import os\nimport math\n\n${done}`,
  );
  check(
    "go after the header",
    "a.py",
    `#!/bin/env python\n"""Doc.\n"""\n\n${stub}`,
    reply,
    `#!/bin/env python\n"""Doc.\n"""\n\nimport math\n\n${done}`,
  );
  check(
    "go above the target's comment",
    "a.py",
    `# Area.\n${stub}`,
    reply,
    `import math\n\n# Area.\n${done}`,
  );
  check(
    "are added when the model forgets them",
    "a.py",
    stub,
    "\n    return math.pi",
    `import math\n\n${done}`,
  );
  check(
    "are not added for a local name",
    "a.py",
    stub,
    "\n    for time in r:\n        yield time",
    "def f(r):\n    for time in r:\n        yield time\n",
  );
  check(
    "are narrowed to what is missing",
    "a.ts",
    'import { a } from "./x";\n«function f() {}»\n',
    fence('import { a, b, c } from "./x";\nfunction f() {\n  return a + b;\n}'),
    'import { a } from "./x";\nimport { b } from "./x";\nfunction f() {\n  return a + b;\n}\n',
  );
  check(
    "join Go's group",
    "a.go",
    'package a\n\nimport (\n\t"fmt"\n)\n\n«func F() int {\n}»\n',
    '\n\treturn strings.Count("a", "a")\n}',
    'package a\n\nimport (\n\t"fmt"\n\t"strings"\n)\n\nfunc F() int {\n\treturn strings.Count("a", "a")\n}\n',
  );
});
