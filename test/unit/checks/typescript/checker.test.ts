import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTypeScriptChecker } from "../../../../src/checks/typescript/checker";
import { languageIdOf } from "../../../../src/languages";
import { createProjectFiles } from "../../../../src/project/files";
import { folderWith } from "../../../support/folder";

let buffers = {};
const checker = createTypeScriptChecker(
  createProjectFiles({ unsavedBuffers: async () => buffers, definitions: async () => [] }),
);

/** Puts the draft below `above`, in place of `stub`, and expects `kind symbol` for each problem. */
function check(
  title,
  draft,
  expected,
  { name = "a.ts", above = "", stub = "// todo", disk, unsaved = {} } = {},
) {
  it(title, async () => {
    const root = disk && folderWith({ [name]: "", ...disk });
    buffers = Object.fromEntries(
      Object.entries(unsaved).map(([file, text]) => [path.join(root, file), text]),
    );
    // One answer from the editor serves for a tenth of a second.
    if (Object.keys(buffers).length > 0) await sleep(150);
    const file = root ? path.join(root, name) : name;
    const source = {
      path: file,
      language: languageIdOf(name),
      text: `${above}\n${stub}\n`,
      root,
      trusted: false,
    };
    const start = above.split("\n").length;
    const lines = { start, end: start + draft.split("\n").length };
    const { problems } = await checker.inspect({ source, text: `${above}\n${draft}\n`, lines });
    const found = problems.map(({ kind, symbol }) => [kind, symbol].filter(Boolean).join(" "));
    assert.deepEqual(found, expected, JSON.stringify(problems));
    for (const { line } of problems) assert.ok(lines.start <= line && line < lines.end);
  });
}

describe("checking TypeScript", () => {
  check("finds a syntax error, and nothing after it", "const a: string = (1;", ["syntax"]);
  check("finds an unknown name", "const a = nowhere(1);", ["unknown-name nowhere"], { above: "// \u2028" });
  check("finds a type error", "function f(): string { return 1; }", ["type"]);
  check("names the type that lacks a member", "new Cart().sum();", ["unknown-name Cart"], {
    above: "class Cart {}",
  });
  check("leaves earlier errors out", "const b = injected;", [], {
    above: "const a: string = 1; injected();",
  });
  check(
    "is lenient without a tsconfig",
    "function close(x, xs: number[]): number { return xs.pop() + x; }",
    [],
  );
  check(
    "knows Node and the browser",
    'import fs from "node:fs";\nimport _ from "lodash";\nsetTimeout(() => fs(_, process.env, Buffer, __dirname, document.title)).unref();',
    [],
  );
  check("reads JSX without React's types", "const a = <p>{1}</p>;", [], { name: "a.tsx" });
  check(
    "does not let a stub's missing result excuse a draft's",
    "function f(): number {\n  1;\n}",
    ["type"],
    {
      stub: "function f(): number {\n}",
    },
  );
});

describe("checking JavaScript", () => {
  const name = "a.js";
  check("finds an unknown name", "function f() { return nowhere; }", ["unknown-name nowhere"], { name });
  check("finds a stray await", "function f() { await f(); }", ["syntax"], { name });
  check("finds a changed constant", "const a = 1; a = 2;", ["type"], { name });
  check(
    "ignores types",
    "/** @param {Thing} x */\nfunction f(x) { let a = 1; a = 'b'; return x.y * [].z; }",
    [],
    { name },
  );
  check("allows an implicit global in a script", "for (i = 0; i < 2; i++) module.exports = i;", [], { name });
  check("refuses one in a module", "export const f = () => (i = 0);", ["unknown-name i"], { name });
  check("trusts a globals comment", "$('a');", [], { name, above: "/* global _, $ */" });
});

describe("checking in a project", () => {
  const money = "export function cents(text: string): number { return +text; }";
  const use = 'import { cents } from "./money";\ncents(1);';
  const config = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest });
  const loose = "export const f = (xs: number[]): number => xs.pop();";
  check("sees a sibling", use, ["type"], { disk: { "money.ts": money } });
  check("sees an unsaved sibling", use, [], {
    disk: { "money.ts": money },
    unsaved: { "money.ts": money.replace("string", "number") },
  });
  check("does not see an ignored sibling", use, [], {
    disk: { "money.ts": money, ".gitignore": "money.ts" },
  });
  check("finds an invented module", use, ["type"], { disk: {} });
  check("is as strict as the tsconfig", loose, ["type"], {
    disk: { "tsconfig.json": config({ strict: true }) },
  });
  check("is no stricter", loose, [], { disk: { "tsconfig.json": config({}) } });
  check("follows references", loose, ["type"], {
    disk: {
      "tsconfig.json": config({}, { files: [], references: [{ path: "./tsconfig.app.json" }] }),
      "tsconfig.app.json": config({ strict: true }),
    },
  });
  check("follows paths", use.replace("./", "@/"), ["type"], {
    disk: { "lib/money.ts": money, "tsconfig.json": config({ paths: { "@/*": ["./lib/*"] } }) },
  });
  check("knows the project's globals", "function unused() { console.log(VERSION, BUILD); }", [], {
    disk: {
      "env.d.ts": "declare const VERSION: string;",
      "setup.ts": "export {};\ndeclare global { var BUILD: number }",
      "tsconfig.json": config({ lib: ["es2022"], noUnusedLocals: true }),
    },
  });
  check(
    "forgives what follows from a missing package",
    'import { each } from "pkg";\neach((x) => x);\nconst s = new Set(each());\nconst t: Set<string> = s;',
    [],
    {
      disk: { "tsconfig.json": config({ strict: true }) },
    },
  );
});
