import assert from "node:assert/strict";
import { DONE, reply, RIGHT, STUB, WRONG } from "../editor/samples";
import { MOCK_MODEL } from "../support/mock-server";
import { editor, refine, server } from "./fixture";

describe("in the editor", () => {
  it("goes from a right-click on a stub to accepted code, which one undo takes back", async () => {
    server.script.replies = [WRONG, RIGHT];
    await editor.open("stub.py", STUB);
    await editor.refine("def double");
    await editor.settled();
    assert.match(
      await editor.section("Timeline").innerText(),
      /Draft 1[^]*fresh draft[^]*Draft 2[^]*Passed 1 of 1/,
    );
    await editor.button("passed Draft 2").click();
    await editor.shows(2);
    await editor.button("Accept").click();
    await editor.panelClosed();
    await editor.holds(DONE);
    await editor.page.keyboard.press("ControlOrMeta+z");
    await editor.holds(STUB);
  });

  it("writes a function under a TypeScript comment, from the lightbulb and the lens", async () => {
    const comment = "// TODO: half(n) halves a number: half(8) === 4\n";
    const code = "function half(n: number): number {\n  return n / 2;\n}";
    server.script.replies = [reply(code, "typescript")];
    await editor.open("comment.ts", comment);
    await editor.page.locator(".lightBulbWidget, .codicon-gutter-lightbulb").first().click();
    await editor.page.getByText("Write with Redraft").waitFor();
    await editor.page.keyboard.press("Enter");
    await editor.lens("Draft 1: passed").waitFor();
    await editor.lens("Accept").click();
    await editor.holds(`${comment}${code}\n`);
  });

  it("accepts a draft that was edited in the diff editor, from its title bar", async () => {
    await refine(STUB, [RIGHT]);
    await editor.lens("Diff").click();
    await editor.page.locator(".editor.modified .view-line", { hasText: "return n * 2" }).click();
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type(" * 1");
    await editor.page.keyboard.press("ControlOrMeta+s");
    await editor.section("Timeline").getByText("Your edit was checked.").waitFor();
    await editor.page
      .locator(".editor-actions")
      .getByRole("button", { name: /^Accept/ })
      .click();
    await editor.holds(DONE.replace("* 2", "* 2 * 1"));
  });

  it("asks before it goes near an edited target", async () => {
    await refine(STUB, [RIGHT]);
    await editor.settled();
    await editor.line("pass").click();
    await editor.page.keyboard.type("  # mine");
    await editor.panel.getByText("The selected code has changed").waitFor();
    await editor.button("Accept").click();
    await editor.page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    await editor.holds(STUB.replace("pass", "pass  # mine"));
  });

  it("warms the model while an instruction is typed, and remembers it, all from the keyboard", async () => {
    const { keyboard } = editor.page;
    const chord = (key) => keyboard.press("ControlOrMeta+k").then(() => keyboard.press(key));
    await editor.open("instruction.py", STUB);
    await chord("Shift+g");
    await editor.page.getByPlaceholder("What should change?").fill("use multiplication");
    while (!server.requests.some(({ kind }) => kind === "warm-up")) await editor.page.waitForTimeout(50);
    await keyboard.press("Enter");
    await editor.settled();
    assert.match(server.drafts[0].prompt, /use multiplication/);
    await chord("a");
    await editor.holds(DONE);
    await editor.panelClosed();
    await chord("Shift+g");
    await editor.pick("use multiplication");
    await editor.settled();
    assert.match(server.drafts.at(-1).prompt, /use multiplication/);
  });

  it("keeps drafts and unsent feedback when the panel closes, and the decision over a reload", async () => {
    await refine(STUB, [RIGHT]);
    await editor.settled();
    await editor.panel.getByLabel("Feedback").fill("half a thought");
    await editor.page.getByRole("tab", { name: /^Redraft/ }).click({ button: "middle" });
    await editor.panelClosed();
    await editor.lens("Draft 1").click();
    assert.equal(await editor.panel.getByLabel("Feedback").inputValue(), "half a thought");
    await editor.page.reload();
    // A browser may lose the last seconds of the window's layout, and the panel with them.
    await editor.status.getByText(MOCK_MODEL).waitFor();
    await editor.command("Redraft: Show Panel");
    await editor.button("Accept").click();
    await editor.holds(DONE);
    assert.equal(server.drafts.length, 1);
  });

  it("reopens a recent run, and clears them", async () => {
    const name = await refine(STUB, [RIGHT]);
    await editor.settled();
    await editor.button("Discard").click();
    await editor.panelClosed();
    await editor.command("Redraft: Show Recent Runs…");
    await editor.pick("double", name);
    await editor.button("Accept").click();
    await editor.holds(DONE);
    await editor.panelClosed();
    await editor.command("Redraft: Clear Recent Runs");
    await editor.command("Redraft: Show Recent Runs…");
    await editor.page.locator(".notifications-toasts").getByText("There are no recent runs").waitFor();
  });

  it("switches between runs", async () => {
    const first = await refine(STUB, [RIGHT]);
    await editor.settled();
    await refine(STUB, [RIGHT]);
    await editor.panel.getByLabel("Run", { exact: true }).selectOption({ label: `double (${first}:1)` });
    await editor.panel.getByText(`${first}:1`, { exact: true }).waitFor();
  });
});
