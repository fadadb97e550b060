import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { DONE, RIGHT, STUB, WRONG } from "../editor/samples";
import { MOCK_MODEL, sendJson, sendToken, startMockServer } from "../support/mock-server";
import { editor, refine, restartServer, server } from "./fixture";

describe("setting up, and faults", () => {
  afterEach(() => editor.profile.configure({}));

  it("offers to start Ollama, and goes on once it is up", async () => {
    const program = path.join(editor.profile.root, "bin", "ollama");
    await mkdir(path.dirname(program));
    await writeFile(
      program,
      '#!/bin/sh\necho "$1 $OLLAMA_HOST" > "$0.tmp"; mv "$0.tmp" "$0.started"\nexec sleep 10\n',
      { mode: 0o755 },
    );
    await server.close();
    await refine(STUB, []);
    await editor.button("Start Ollama").click();
    while (!existsSync(`${program}.started`)) await editor.page.waitForTimeout(50);
    assert.equal(await readFile(`${program}.started`, "utf8"), `serve ${server.url}\n`);
    await restartServer();
    await editor.shows(1);
  });

  it("offers to download a model, with its size, progress and a way to cancel", async () => {
    Object.assign(server.script, { models: [], delayMs: 600_000 });
    await refine(STUB, [RIGHT]);
    const download = editor.panel.getByRole("button", { name: /^Download qwen2.5-coder:\S+ \(\d\.\d GB\)/ });
    await download.click();
    const toast = editor.page.locator(".notification-toast", { hasText: "0.0 GB of 1.0 GB" });
    await toast.getByRole("button", { name: "Cancel" }).click();
    await server.requests.at(-1).closed;
    Object.assign(server.script, { models: [], delayMs: 0 });
    await download.click();
    await editor.shows(1);
    await editor.status.getByText("qwen2.5-coder").waitFor();
  });

  it("keeps earlier drafts when the stream breaks, and retries from the last step", async () => {
    const broken = (response) => (sendToken(response, "def"), setTimeout(() => response.destroy(), 50));
    await refine(STUB, [WRONG, broken, RIGHT]);
    await editor.panel.getByRole("alert").waitFor();
    await editor.shows(1);
    await editor.button("Retry").click();
    await editor.shows(2);
    assert.equal(server.drafts.length, 3);
  });

  it("chooses another model when memory runs out, and from the status bar", async () => {
    server.script.models = [MOCK_MODEL, "small:1b"];
    const full = (response) =>
      sendJson(response, 500, {
        error: "model requires more system memory (9 GiB) than is available (4 GiB)",
      });
    await refine(STUB, [full, RIGHT]);
    await editor.button("Choose Model…").click();
    await editor.pick("small:1b");
    await editor.shows(1);
    assert.equal(server.drafts.at(-1).body.model, "small:1b");
    await editor.status.click();
    await editor.page.getByRole("option", { name: /^small:1b.*in use/ }).waitFor();
    await editor.pick(MOCK_MODEL);
    await editor.status.getByText(MOCK_MODEL).waitFor();
  });

  it("sends a key to the host that it was given for, and to no other", async () => {
    const other = await startMockServer({ replies: [RIGHT] });
    const type = async (text) => {
      await editor.page.locator(".quick-input-box input").fill(text);
      await editor.page.keyboard.press("Enter");
    };
    try {
      await refine(STUB, [(response) => sendJson(response, 401, { error: "unauthorized" })]);
      await editor.button("Set API Key…").click();
      await type("opensesame");
      while (server.drafts.length < 2) await editor.page.waitForTimeout(50);
      assert.equal(server.drafts[1].headers.authorization, "Bearer opensesame");
      await editor.button("Change Host…").click();
      await type(other.url);
      await editor.shows(1);
      assert.deepEqual(
        other.requests.filter(({ headers }) => headers.authorization),
        [],
      );
    } finally {
      await other.close();
    }
  });

  it("says so when the host is not this machine", async () => {
    await refine(STUB, [RIGHT]);
    await editor.settled();
    // The scripted server still, under a spelling that does not count as loopback.
    await editor.profile.configure({ "redraft.host": `[::ffff:127.0.0.1]:${server.port}` });
    await editor.panel.getByText("which is not this machine").waitFor();
    await editor.profile.configure({});
    await editor.panel.getByText("which is not this machine").waitFor({ state: "detached" });
  });

  it("has a walkthrough that ends with an accepted draft", async () => {
    server.script.replies = [
      'def count_vowels(text: str) -> int:\n    return sum(c in "aeiou" for c in text.lower())',
    ];
    await editor.command("Welcome: Open Walkthrough...");
    await editor.pick("Get Started with Redraft", "Redraft");
    await editor.page.locator(".getting-started-step", { hasText: "Refine a stub" }).click();
    await editor.page.getByRole("button", { name: "Try on a Sample" }).click();
    await editor.panel.getByRole("status").getByText("Passed 2 of 2").waitFor();
    await editor.button("Accept").click();
    await editor.holds(/return sum/);
    await editor.panelClosed();
    await editor.command("View: Revert and Close Editor");
    await editor.page.locator('[data-done-step-id$="#accept"].complete').waitFor();
  });

  it("logs requests and timings, and no code", async () => {
    await refine(STUB, [WRONG, RIGHT]);
    await editor.settled();
    const files = await readdir(editor.profile.root, { recursive: true });
    const logs = files.filter((file) => file.endsWith("Redraft.log"));
    const text = (
      await Promise.all(logs.map((file) => readFile(path.join(editor.profile.root, file), "utf8")))
    ).join("");
    assert.match(text, /mock-coder.*\d ms/);
    assert.doesNotMatch(text, /double|return|opensesame/);
  });

  it("runs a draft in the user's environment only once the workspace is trusted, and never takes its host", async () => {
    const other = await startMockServer();
    await mkdir(path.join(editor.profile.folder, ".vscode"));
    await writeFile(
      path.join(editor.profile.folder, ".vscode", "settings.json"),
      JSON.stringify({ "redraft.host": other.url }),
    );
    try {
      await refine(STUB, [RIGHT]);
      await editor.panel.getByText("In Restricted Mode").first().waitFor();
      assert.equal(await editor.button("Run in my environment").count(), 0);
      await editor.button("Discard").click();
      await editor.command("Workspaces: Manage Workspace Trust");
      await editor.page
        .getByRole("button", { name: /^Trust\b/ })
        .first()
        .click();
      await editor.page.locator('[id^="status.workspaceTrust"]').waitFor({ state: "detached" });
      await editor.page.keyboard.press("Escape");
      await refine(STUB, [RIGHT]);
      await editor.settled();
      await editor.button("Run in my environment").click();
      await editor.section("What was checked").getByText("In your environment:").waitFor();
      await editor.button("Accept").click();
      await editor.holds(DONE);
      assert.deepEqual(other.requests, []);
    } finally {
      await other.close();
    }
  });
});
