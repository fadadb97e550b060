import { mkdir } from "node:fs/promises";
import path from "node:path";
import { TOOLS } from "../../scripts/tools";
import { RIGHT } from "../editor/samples";
import { type MockServer, startMockServer } from "../support/mock-server";
import { Editor } from "./editor";

/** One editor serves every test. It is in Restricted Mode until the last of them. */
export let editor: Editor;
export let server: MockServer;

let files = 0;

/** Opens a new file, and refines its first line with the server's `replies`. */
export async function refine(text: string, replies: unknown[], extension = "py") {
  server.script.replies = [...server.drafts.map(() => ""), ...replies];
  const name = `sample${++files}.${extension}`;
  await editor.open(name, text);
  await editor.page.keyboard.press("ControlOrMeta+k");
  await editor.page.keyboard.press("g");
  return name;
}

export async function restartServer() {
  await server.close();
  server = await startMockServer({ port: server.port, replies: [RIGHT] });
}

before(async function () {
  this.timeout(900_000);
  server = await startMockServer();
  editor = await Editor.start(server.url, { restricted: true });
});

beforeEach(async function () {
  this.currentTest.timeout(180_000);
  await restartServer();
});

afterEach(async function () {
  this.timeout(180_000);
  if (this.currentTest.state === "failed") {
    await mkdir(path.join(TOOLS, "logs"), { recursive: true });
    await editor.page.screenshot({
      path: path.join(TOOLS, "logs", `${this.currentTest.title.replace(/\W+/g, "-")}.png`),
    });
    await editor.page.keyboard.press("Escape");
  }
  while (await editor.page.getByRole("tab", { name: /^Redraft/ }).count()) {
    await editor
      .button("Discard")
      .click({ timeout: 2000 })
      .catch(() => undefined);
    await editor.page.waitForTimeout(150);
  }
  await editor.command("File: Save All");
  await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  await editor.command("View: Close All Editor Groups");
});

after(() => Promise.all([editor?.stop(), server?.close()]));
