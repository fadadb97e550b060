// Times context and look-ups in generated projects of 5,000 files: npx tsx bench/context.ts
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { runScript } from "../scripts/script";
import type { Source } from "../src/engine/ports/project";
import { createProject } from "../src/project";
import { createProjectFiles } from "../src/project/files";
import { estimateTokens } from "../src/project/words";
import { temporaryFolder } from "./folders";
import { median } from "./report/statistics";

const FILES = 5000;
const FUNCTIONS = 25;
const TARGETS = 20;

interface Shape {
  language: string;
  extension: string;
  filler(name: string): string;
  type(n: number): string;
  import(n: number): string;
  /** Names one type that it imports, and one function that only a search of the project finds. */
  stub(n: number): string;
}

const SHAPES: Shape[] = [
  {
    language: "python",
    extension: "py",
    filler: (name) =>
      `def ${name}(rows, limit):\n    """Keeps the small rows."""\n    return [row for row in rows if row < limit]\n`,
    type: (n) => `class Order${n}:\n    def __init__(self, lines):\n        self.lines = lines\n`,
    import: (n) => `from ${stemOf(n).replace("/", ".")} import Order${n}`,
    stub: (n) => `def settle(order: Order${n}):\n    """Settles it with job_${n + 2000}_3."""\n    pass`,
  },
  {
    language: "typescript",
    extension: "ts",
    filler: (name) =>
      `/** Keeps the small rows. */\nexport function ${name}(rows: number[], limit: number) {\n  return rows.filter((row) => row < limit);\n}\n`,
    type: (n) => `export interface Order${n} {\n  lines: string[];\n}\n`,
    import: (n) => `import type { Order${n} } from "../${stemOf(n)}";`,
    stub: (n) => `/** Settles it with job_${n + 2000}_3. */\nexport function settle(order: Order${n}) {\n}`,
  },
];

async function measure(shape: Shape, root: string): Promise<void> {
  const pathOf = (n: number): string => path.join(root, `${stemOf(n)}.${shape.extension}`);
  const textOf = (n: number): string =>
    [
      shape.type(n),
      ...Array.from({ length: FUNCTIONS }, (_, index) => shape.filler(`job_${n}_${index}`)),
    ].join("\n");
  for (let n = 0; n < FILES; n++) {
    mkdirSync(path.dirname(pathOf(n)), { recursive: true });
    writeFileSync(pathOf(n), textOf(n));
  }
  writeFileSync(path.join(root, ".gitignore"), "*.log\nbuild/\nnode_modules/\n");

  const times = new Map<string, number[]>();
  const timed = async <T>(name: string, work: () => Promise<T>): Promise<T> => {
    const start = performance.now();
    const result = await work();
    times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
    return result;
  };
  const project = createProject(createProjectFiles());
  const tokens: number[] = [];
  for (let index = 0; index <= TARGETS; index++) {
    const [n, other] = [index * 100, index * 100 + 517];
    const head = `${shape.import(other)}\n${textOf(n)}\n`;
    const start = head.split("\n").length - 1;
    const source: Source = {
      path: pathOf(n),
      language: shape.language,
      text: head + shape.stub(other),
      root,
      trusted: false,
    };
    const lines = { start, end: start + 3 };
    const context = await timed(index === 0 ? "gather, cold" : "gather", () =>
      project.gather(source, lines, ""),
    );
    const text = context.map((snippet) => snippet.text).join("\n\n");
    if (!text.includes("lines") || !text.includes(`job_${other + 2000}_3`))
      throw new Error(`Incomplete context:\n${text}`);
    tokens.push(estimateTokens(text));
    await timed("usages", () => project.lookUp(source, lines, { action: "usages", symbol: `Order${n}` }));
    await timed("examples in tests", () => project.examplesInTests(source, { name: "settle" }));
  }
  console.log(`${shape.language}: ${FILES} files, about ${Math.round(median(tokens))} tokens of context`);
  for (const [name, all] of times) {
    console.log(`  ${name}: median ${Math.round(median(all))} ms, worst ${Math.round(Math.max(...all))} ms`);
  }
}

function stemOf(n: number): string {
  return `package${Math.floor(n / 25)}/module${n}`;
}

runScript(async () => {
  for (const shape of SHAPES) await measure(shape, temporaryFolder());
});
