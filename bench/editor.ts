// What Redraft costs the editor, on a scripted server: tsx bench/editor.ts
import { mkdtemp, rm, stat } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { runScript } from "../scripts/script";
import { packExtension } from "../scripts/vsix";
import { Editor } from "../test/browser/editor";
import { runInHost } from "../test/editor/in-host";
import { RIGHT, STUB } from "../test/editor/samples";
import { startMockServer } from "../test/support/mock-server";

const SAMPLES = 5;

runScript(async () => {
  const folder = await mkdtemp(path.join(os.tmpdir(), "redraft-bench-"));
  try {
    const vsix = path.join(folder, "redraft.vsix");
    await packExtension(vsix);
    console.table({
      "VSIX, MB": ((await stat(vsix)).size / 1e6).toFixed(1),
      ...(await measureWindow(vsix)),
      ...(await runInHost<object>(path.join(__dirname, "editor-host.ts"), 30)),
    });
  } finally {
    await rm(folder, { recursive: true });
  }
});

/** Each sample is a fresh window: its first command, and then a later one. */
async function measureWindow(vsix: string): Promise<Record<string, string>> {
  const server = await startMockServer({ replies: [RIGHT] });
  const editor = await Editor.start(server.url, { vsix });
  const samples: Record<"activation" | "first" | "later", number[]> = {
    activation: [],
    first: [],
    later: [],
  };
  try {
    for (let sample = 0; sample < SAMPLES; sample++) {
      await editor.page.reload();
      await editor.status.waitFor();
      samples.activation.push(await activationMs(editor));
      await editor.open(`stub${sample}.py`, STUB);
      samples.first.push(await paintMs(editor));
      samples.later.push(await paintMs(editor));
    }
  } finally {
    await Promise.all([editor.stop(), server.close()]);
  }
  const sorted = (values: number[]): string =>
    values
      .map(Math.round)
      .sort((a, b) => a - b)
      .join(", ");
  return {
    "Activation, ms": sorted(samples.activation),
    "Command to painted panel, first in a window, ms": sorted(samples.first),
    "Command to painted panel, later, ms": sorted(samples.later),
  };
}

/** The editor's own figure, which counts loading the code too. */
async function activationMs(editor: Editor): Promise<number> {
  await editor.command("Developer: Show Running Extensions");
  const row = editor.page.locator(".runtime-extensions-editor .extension", { hasText: "Redraft" });
  const text = await row.locator(".activation-time").innerText();
  await editor.command("View: Close Editor");
  return Number(/(\d+)\s*ms/.exec(text)?.[1]);
}

async function paintMs(editor: Editor): Promise<number> {
  await editor.line("def double").click();
  await editor.page.keyboard.press("ControlOrMeta+k");
  const pressed = Date.now();
  await editor.page.keyboard.press("g");
  // Looking for the panel any sooner would slow it down.
  await editor.page.waitForTimeout(2000);
  await editor.settled();
  const painted = await editor.panel.locator("html").evaluate(() => {
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    return performance.timeOrigin + (paint?.startTime ?? NaN);
  });
  await editor.button("Discard").click();
  await editor.panelClosed();
  return painted - pressed;
}
