import assert from "node:assert/strict";
import { watchForEnd } from "../../../../src/engine/edit/enough";
import { ALREADY_THERE } from "../../../../src/engine/edit/piece";
import { check, fence, siteFor } from "../../../support/edit";

describe("a reply to a comment", () => {
  check(
    "goes under it, with the name that it asks for",
    "a.js",
    "«// isOdd(n): whether n is odd»\n",
    fence("// Checks it.\nfunction odd(n) {\n  return n % 2 === 1;\n}\nconsole.log(odd(1));", "js"),
    "// isOdd(n): whether n is odd\nfunction isOdd(n) {\n  return n % 2 === 1;\n}\n",
  );
  check(
    "becomes a method inside a class",
    "a.ts",
    "class A {\n  «// how many items there are»\n}\n",
    fence("size() {\n  return 0;\n}"),
    "class A {\n  // how many items there are\n  size() {\n    return 0;\n  }\n}\n",
  );
  check(
    "may be a constant",
    "a.py",
    "# the first primes\n",
    fence("PRIMES = [2, 3]"),
    "# the first primes\nPRIMES = [2, 3]\n",
  );
  check(
    "rewrites the function that the comment documents",
    "a.py",
    "«# Adds one.»\ndef up(n):\n    return 1 + n\n",
    fence("def increment(n):\n    return n + 1"),
    "# Adds one.\ndef up(n):\n    return n + 1\n",
  );
  check(
    "never copies a function that the file has",
    "a.py",
    "«# Adds one.»\n\n\ndef up(n):\n    return 1 + n\n",
    fence("def up(n):\n    return n + 1"),
    ALREADY_THERE.rejected,
  );
  check(
    "works in plain text",
    "a.rb",
    "x = 1\n«# greet»\n",
    `Sure:\n${fence("# greet\ndef greet\n  puts 1\nend", "ruby")}`,
    "x = 1\n# greet\ndef greet\n  puts 1\nend\n",
  );
  check(
    "keeps prose out of plain text",
    "a.rb",
    "# greet\n",
    "I am not able to do that.",
    "The reply holds no code.",
  );
});

describe("a reply to a comment in a body", () => {
  const text = "def tidy(names):\n    names = list(names)\n    «# drop the empty ones»\n    return names\n";
  const line = "names = [n for n in names if n]";
  const done = text.replace(/[«»]/g, "").replace("    return", `    ${line}\n    return`);
  check("is inserted", "a.py", text, fence(line), done);
  check(
    "loses the lines that it repeats",
    "a.py",
    text,
    fence(`# drop the empty ones\n${line}\nreturn names`),
    done,
  );
  check("is cut out of the whole function", "a.py", text, fence(done), done);
  check(
    "keeps a closing brace of its own",
    "a.js",
    "function f(x) {\n  «// stop early»\n}\n",
    fence("if (x) {\n  return;\n}"),
    "function f(x) {\n  // stop early\n  if (x) {\n    return;\n  }\n}\n",
  );
  const described =
    "def f(xs):\n    «# add them up»\n    total = 0\n    for x in xs:\n        total += x\n    return total\n";
  check(
    "is no copy of the code under it",
    "a.py",
    described,
    fence("total = 0\nfor x in xs:\n    total += x"),
    ALREADY_THERE.rejected,
  );
  check(
    "is no paraphrase of the code under it",
    "a.py",
    described,
    fence("total = sum(xs)"),
    ALREADY_THERE.rejected,
  );
});

describe("a reply to selected code", () => {
  check(
    "replaces only the selection",
    "a.py",
    "def f(xs):\n    xs = list(xs)\n    «n = 0\n    for x in xs:\n        n += x»\n    return n\n",
    fence("def f(xs):\n    xs = list(xs)\n    n = sum(xs)\n    return n"),
    "def f(xs):\n    xs = list(xs)\n    n = sum(xs)\n    return n\n",
  );
  check(
    "loses neighbours and demos",
    "a.py",
    "def a():\n    return 1\n\n«def b():\n    return 2\n\ndef c():\n    return 3»\n",
    fence("def a():\n    return 100\n\ndef b():\n    return 20\n\ndef c():\n    return 30\n\nprint(b())"),
    "def a():\n    return 1\n\ndef b():\n    return 20\n\ndef c():\n    return 30\n",
  );
});

describe("a streaming reply", () => {
  async function usefulPart(reply) {
    const watch = watchForEnd((await siteFor("a.py", "def f(n):\n    pass\n")).site);
    for (let length = 1; length <= reply.length; length++) {
      const useful = watch(reply.slice(0, length));
      if (useful !== undefined) return useful.replace(/\s*```$/, "");
    }
    return undefined;
  }
  const body = "\n    return g(n)";
  const helper = "\n\ndef g(n):\n    return n";
  it("ends at the closing fence", async () =>
    assert.equal(await usefulPart(`${body}\n\`\`\`\nIt works.`), body));
  it("ends at a demo", async () => assert.equal(await usefulPart(`${body}\n\nprint(f(1))\n`), body));
  it("waits for a helper", async () =>
    assert.equal(await usefulPart(`${body}${helper}\n\ndef test():\n`), body + helper));
  it("reads on through a string", async () =>
    assert.equal(await usefulPart('\n    return """\nprint(1)\n```\n'), undefined));
  it("reads on through reasoning", async () =>
    assert.equal(await usefulPart(`<think>\n${fence("def f(n):\n    return 1")}\n`), undefined));
  it("reads on through a body at the margin", async () =>
    assert.equal(await usefulPart("```\nm = n\nk = m\nreturn k\n"), undefined));
});
