// What Redraft costs the editor, on a scripted server: tsx bench/editor.ts
import { mkdir, stat } from "node:fs/promises";
import path from "node:path";
import { runScript } from "../scripts/script";
import { packExtension } from "../scripts/vsix";
import { Editor } from "../test/browser/editor";
import { runInHost } from "../test/editor/in-host";
import { RIGHT, STUB } from "../test/editor/samples";
import { startMockServer } from "../test/support/mock-server";
import { temporaryFolder } from "./folders";

const SAMPLES = 7;
/** No model answers sooner, and an instant one would finish its whole run while the panel opens. */
const FIRST_TOKEN_MS = 500;

runScript(async () => {
  const vsix = path.join(temporaryFolder(), "redraft.vsix");
  await packExtension(vsix);
  console.table({
    "VSIX, MB": ((await stat(vsix)).size / 1e6).toFixed(1),
    "Activation, ms": sorted(await measureActivation()),
    ...(await measureWindow(vsix)),
    ...(await runInHost<object>(path.join(__dirname, "editor-host.ts"), 30)),
  });
});

async function measureActivation(): Promise<number[]> {
  const samples: number[] = [];
  while (samples.length < SAMPLES)
    samples.push(await runInHost(path.join(__dirname, "editor-activation.ts"), 2));
  return samples;
}

/** Each sample is a window on a new folder: its first command, and then a later one. */
async function measureWindow(vsix: string): Promise<Record<string, string>> {
  const server = await startMockServer({ replies: [RIGHT], delayMs: FIRST_TOKEN_MS });
  const editor = await Editor.start(server.url, { vsix });
  const samples: Record<"activation" | "first" | "later", number[]> = {
    activation: [],
    first: [],
    later: [],
  };
  try {
    for (let sample = 0; sample < SAMPLES; sample++) {
      const folder = path.join(editor.profile.folder, `window${sample}`);
      await mkdir(folder);
      await editor.page.goto(new URL(`/?folder=${folder}`, editor.page.url()).href);
      samples.activation.push(await activationMs(editor));
      await editor.open(`stub${sample}.py`, STUB);
      // The editor colours a file and asks for its lenses for a second or so.
      await editor.page.waitForTimeout(1500);
      samples.first.push(await paintMs(editor));
      samples.later.push(await paintMs(editor));
    }
  } finally {
    await Promise.all([editor.stop(), server.close()]);
  }
  return {
    "Activation with the extensions ahead of it, ms": sorted(samples.activation),
    "Command to painted panel, first in a window, ms": sorted(samples.first),
    "Command to painted panel, later, ms": sorted(samples.later),
  };
}

/** The editor's own figure, which counts loading the code, and that of any extension just ahead in its queue. */
async function activationMs(editor: Editor): Promise<number> {
  await editor.status.waitFor();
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

function sorted(values: number[]): string {
  return values
    .map(Math.round)
    .sort((a, b) => a - b)
    .join(", ");
}
