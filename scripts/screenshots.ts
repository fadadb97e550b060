// Photographs real runs of the packaged extension: npm run screenshots -- HOST MODEL
import { readFile } from "node:fs/promises";
import path from "node:path";
import { Editor } from "../test/browser/editor";
import { ROOT, runProgram, runScript } from "./script";

const MODEL_MS = 600_000;
const ATTEMPTS = 6;

runScript(async () => {
  const [host, model] = process.argv.slice(2);
  if (!host || !model)
    throw new Error("Name a running server and its model: npm run screenshots -- HOST MODEL");
  await runProgram("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  const settings = {
    "redraft.model": model,
    "workbench.colorTheme": "Dark Modern",
    "workbench.activityBar.location": "hidden",
    "editor.wordWrap": "on",
    "editor.fontSize": 13,
  };
  const editor = await Editor.start(host, { settings, scale: 1.5 });
  try {
    await editor.command("View: Toggle Primary Side Bar Visibility");
    for (const name of ["numbers_and_words.py", "text.ts"]) {
      await editor.open(name, await readFile(path.join(ROOT, "examples", name), "utf8"));
    }
    await photograph(editor, "comment", "Write clamp", /Passed/);
    await editor.page.getByRole("tab", { name: "numbers_and_words.py" }).click();
    await photograph(editor, "stub", "def occurrences", /^Passed 2 of 2[^]*Draft 2/);
    await editor.useTheme("Light Modern");
    await photograph(editor, "probes", "def median", /The drafts disagree/, "Is this what you want?");
  } finally {
    await editor.stop();
  }
});

/** A real model does not show the same thing every time, so this tries until the panel has `subject` in it. */
async function photograph(
  editor: Editor,
  name: string,
  line: string,
  subject: RegExp,
  part?: string,
): Promise<void> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    await editor.refine(line);
    await editor.page.mouse.move(0, 0);
    await editor.settled(MODEL_MS);
    if (subject.test(await editor.panel.getByRole("main").innerText())) {
      // The editor redraws its lenses a moment after the panel.
      await editor.lens("Stop").waitFor({ state: "detached" });
      if (part) await editor.section(part).evaluate((section) => section.scrollIntoView({ block: "center" }));
      await editor.page.screenshot({ path: path.join(ROOT, "media", "screenshots", `${name}.png`) });
      await acceptAndUndo(editor);
      return console.log(
        `${name}.png: attempt ${attempt}. Accept wrote the draft, and one undo took it back.`,
      );
    }
    await editor.button("Discard").click();
    await editor.panelClosed();
  }
  throw new Error(`In ${ATTEMPTS} runs on "${line}", the panel never showed ${subject}.`);
}

/** A tab is marked for as long as its document differs from the file. */
async function acceptAndUndo(editor: Editor): Promise<void> {
  const marked = editor.page.locator(".tab.active.dirty");
  await editor.button("Accept").click();
  await marked.waitFor();
  await editor.panelClosed();
  await editor.page.keyboard.press("ControlOrMeta+z");
  await marked.waitFor({ state: "detached" });
}
