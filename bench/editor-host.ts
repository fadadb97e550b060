// The part of editor.ts that runs inside the extension host.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { command, openFile, refine, serve } from "../test/editor/drive";
import { reply, RIGHT, STUB, WRONG } from "../test/editor/samples";
import { watchBlocks } from "./blocks";

const RUNS = 200;
const WARM_UP = 20;

const filler = (write: (index: number) => string): string =>
  Array.from({ length: 660 }, (_, index) => write(index)).join("");
const inTypeScript = (body: string): string => `function double(n: number): number {\n  ${body};\n}`;

/** Files of 2,000 lines. Each run is a wrong draft, a right one, Accept and undo. */
const FILES = [
  {
    name: "large.py",
    text: STUB + filler((n) => `\ndef add${n}(n):\n    return n + ${n}\n`),
    replies: [WRONG, RIGHT],
  },
  {
    name: "large.ts",
    text: `/** double(4) === 8 */\n${inTypeScript('throw new Error("not implemented")')}\n${filler((n) => `export function add${n}(n: number): number {\n  return n + ${n};\n}\n`)}`,
    replies: ["return n + 2", "return n * 2"].map((body) => reply(inTypeScript(body), "typescript")),
  },
];

export async function main(): Promise<Record<string, string>> {
  const server = await serve({});
  const repeat = async (runs: number): Promise<void> => {
    for (const { name, text, replies } of FILES) {
      const editor = await openFile(name, text);
      for (let run = 0; run < runs / FILES.length; run++) {
        server.requests.length = 0;
        server.script.replies = replies;
        const { iterations } = await refine(editor, 1);
        if (iterations.at(-1)?.review?.verdict !== "passed") throw new Error(`No draft passed in ${name}.`);
        await command("redraft.accept");
        await command("undo");
      }
      await command("workbench.action.revertAndCloseActiveEditor");
    }
  };
  // The editor's own start, and its first look at each language, are not Redraft's.
  for (const { name, text } of FILES) await openFile(name, text);
  await sleep(10_000);

  const blocks = async (runs: number): Promise<string> => {
    const stop = watchBlocks();
    await repeat(runs);
    const { byClock, lessWaiting } = stop();
    return `${byClock.toFixed(0)}, or ${lessWaiting.toFixed(0)} less the wait for a core`;
  };
  const cold = await blocks(WARM_UP);
  const before = await footprint();
  const warm = await blocks(RUNS);
  const after = await footprint();
  await server.close();
  return {
    [`Longest block of the extension host, first ${WARM_UP} runs, ms`]: cold,
    [`Longest block of the extension host, ${RUNS} more, ms`]: warm,
    [`Sandbox processes, before and after those ${RUNS}`]: `${before.sandboxes}, ${after.sandboxes}`,
    "Other child processes, before and after": `${before.others}, ${after.others}`,
    "Extension host with the engine, MB resident": `${before.hostMb}, ${after.hostMb}`,
    "Sandbox processes, MB resident": `${before.sandboxMb}, ${after.sandboxMb}`,
  };
}

/** After a rest, in which the garbage collector gives back what it can. */
async function footprint(): Promise<Record<"sandboxes" | "others" | "hostMb" | "sandboxMb", number>> {
  await sleep(30_000);
  const children = execFileSync("ps", ["-A", "-o", "ppid=,rss=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([parent, , program]) => Number(parent) === process.pid && program !== "ps");
  const sandboxes = children.filter((fields) => fields.some((field) => field.includes("sandbox")));
  return {
    sandboxes: sandboxes.length,
    others: children.length - sandboxes.length,
    hostMb: Math.round(process.memoryUsage.rss() / 1e6),
    sandboxMb: Math.round(sandboxes.reduce((kilobytes, [, rss]) => kilobytes + Number(rss), 0) / 1e3),
  };
}
