import assert from "node:assert/strict";
import axe from "axe-core";
import { DONE, reply, RIGHT, STUB, WRONG } from "../editor/samples";
import { sendLine, sendToken } from "../support/mock-server";
import { editor, refine, server } from "./fixture";

const SIGN = 'def sign(n: int) -> int:\n    """The sign of n."""\n    pass\n';
const sign = (body) => reply(`def sign(n: int) -> int:\n    ${body}`);
const NO_ZERO = sign("return 1 if n > 0 else -1");
const WITH_ZERO = sign("return (n > 0) - (n < 0)");

function reviewWith(message) {
  const review = JSON.stringify({ score: 90, findings: [{ line: 3, category: "clarity", message }] });
  server.script.structured = ({ body }) => (body.format.properties.score ? review : '{"calls":[]}');
}

/** A reply that streams its first line, and the rest when the test says so. */
function held(text) {
  const [, first, rest] = /^(.*\n.*\n)([^]*)$/.exec(text);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const answer = async (response) => {
    sendToken(response, first);
    await released;
    sendToken(response, rest);
    sendLine(response, { message: { content: "" }, done: true, done_reason: "stop" });
    response.end();
  };
  return { answer, release };
}

describe("the panel", () => {
  it("shows a wrong draft's example, and announces a better draft without replacing it", async () => {
    const second = held(RIGHT);
    await refine(STUB, [WRONG, second.answer]);
    await editor.section("Examples").getByRole("row", { name: "failed double(4) 8 6" }).hover();
    await editor.panel.getByRole("status").getByText("Generate").waitFor();
    second.release();
    await editor.settled();
    await editor.shows(1);
    await editor.button("Best so far: Draft 2").click();
    await editor.section("Examples").getByRole("row", { name: "passed double(4) 8 8" }).waitFor();
    await editor.panel.getByLabel("Compare with").selectOption("previous");
    assert.equal(await editor.panel.locator("del .word").innerText(), "+");
    await editor.panel.locator("ins .hljs-keyword").getByText("return").waitFor();
  });

  it("stops, and goes on", async () => {
    await refine(STUB, [held(RIGHT).answer, RIGHT]);
    await editor.section("Writing").getByText("double").first().waitFor();
    await editor.button("Stop").click();
    await server.drafts[0].closed;
    await editor.button("Continue").click();
    await editor.shows(1);
  });

  it("drafts again from a corrected row, and writes it into the doc comment", async () => {
    await refine(SIGN, [NO_ZERO]);
    await editor.settled();
    server.script.replies = [WITH_ZERO];
    await editor.button("Correct sign(0)").click();
    await editor.panel.getByLabel("What sign(0) should give").fill("0");
    await editor.button("Set").click();
    await editor
      .section("Examples")
      .getByRole("row", { name: /^passed sign\(0\)/ })
      .waitFor();
    await editor.settled();
    await editor.panel
      .getByRole("button", { name: /^Confirm/ })
      .first()
      .click();
    await editor.panel.getByRole("status").getByText("Passed 2 of 2").waitFor();
    await editor.button("Add to Doc Comment").click();
    await editor.section("Changes").getByText(">>> sign(0)").waitFor();
    await editor.button("Accept").click();
    await editor.panelClosed();
    await editor.holds(/>>> sign\(0\)\n {4}0\n[^]*\(n > 0\) - \(n < 0\)/);
  });

  it("asks one question where the drafts disagree", async () => {
    await refine(SIGN, [NO_ZERO, WITH_ZERO, NO_ZERO]);
    await editor.settled();
    await editor.button("One question").click();
    await editor.panel
      .locator(":focus")
      .filter({ hasText: "What should sign(0) give?" })
      .getByRole("button", { name: "0", exact: true })
      .click();
    await editor.shows(2);
  });

  it("suspects an example that all drafts contradict, and shows one that it cannot read", async () => {
    const text = STUB.replace("    8\n", "    9\n    >>> double(4\n    8\n");
    await refine(text, [RIGHT, RIGHT.replace("n * 2", "n + n")]);
    await editor.settled();
    await editor.panel.getByText("could not be read").first().waitFor();
    await editor.button("The Drafts Are Right").click();
    await editor
      .section("Examples")
      .getByRole("row", { name: /^passed double\(4\)/ })
      .waitFor();
  });

  it("asks when feedback goes against an example", async () => {
    await refine(STUB, [RIGHT, WRONG]);
    await editor.settled();
    await editor.panel.getByLabel("Feedback").fill("double(4) should return 6");
    await editor.panel.getByLabel("Feedback").press("Enter");
    await editor.button("Follow My Feedback").click();
    await editor.shows(2);
    await editor.section("Examples").getByRole("row", { name: "passed double(4) 6 6" }).waitFor();
  });

  it("shows where a rewrite behaves differently", async () => {
    await refine(SIGN.replace("pass", "return (n > 0) - (n < 0)"), [NO_ZERO]);
    await editor.section("Changes in behaviour").getByRole("row", { name: "sign(0) 0 -1" }).waitFor();
  });

  it("drops a hunk, and checks what is left", async () => {
    const text = "def double(n):\n    # double(4) == 8\n    a = n\n    b = 2\n    return a + b\n";
    await refine(text, [reply(text.replace("a = n", "a = +n").replace("a + b", "a * b").trimEnd())]);
    await editor.settled();
    await editor.button("Drop change 1").click();
    await editor.section("Timeline").getByText("Your edit was checked.").waitFor();
    await editor.button("Accept").click();
    await editor.holds(text.replace("a + b", "a * b"));
  });

  it("applies a finding, and dismisses one", async () => {
    reviewWith("Name the cases.");
    await refine(SIGN, [WITH_ZERO]);
    await editor.settled();
    server.script.replies = [sign("return 0 if n == 0 else n // abs(n)")];
    await editor.button("Apply").click();
    await editor.section("Changes").getByText("abs").waitFor();
    assert.match(server.drafts.at(-1).prompt, /Name the cases\./);
    await editor.settled();
    await editor.button("Dismiss").click();
    await editor.section("Changes").getByText("Name the cases.").waitFor({ state: "detached" });
  });

  it("keeps markup as text, in code, outputs and reviews", async () => {
    const markup = "<img src=x id=marked><b>bold</b>";
    reviewWith(markup);
    await refine(SIGN.replace("-> int", "-> str"), [sign(`return "${markup}"`).replace("-> int", "-> str")]);
    await editor.settled();
    assert.equal((await editor.section("Changes").innerText()).split(markup).length, 3);
    assert.ok((await editor.section("Is this what you want?").innerText()).includes(markup));
    assert.equal(await editor.panel.locator("img, b").count(), 0);
  });

  it("lists what was sent, and what was looked up", async () => {
    const text = `${STUB}\ndef add(a, b):\n    return a + b\n`;
    server.script.structured = () => '{"action":"done","symbol":""}';
    await refine(text, [reply("def double(n):\n    return plus(n, n)"), RIGHT]);
    await editor.section("Timeline").getByText("Looked up definition of plus").waitFor();
    await editor.settled();
    await editor.panel.getByText("What was sent").click();
    assert.ok((await editor.panel.getByRole("figure").first().innerText()).includes(">>> double(4)"));
    await editor.button("passed Draft 2").click();
    await editor.shows(2);
    await editor.button("Accept").click();
    await editor.holds(text.replace(STUB, DONE));
  });

  it("passes axe in a dark, a light and a high-contrast theme, and fits 320 pixels", async () => {
    reviewWith("Name the cases.");
    await refine(
      SIGN.replace('n."""', 'n: sign(5) == 1"""').replace("pass", "return 1 if n > 1 else -2  # unsure"),
      [NO_ZERO],
    );
    await editor.settled();
    await editor.panel.getByText("What was sent").click();
    const page = editor.panel.locator("html");
    const themes = {
      "Dark Modern": "dark",
      "Light Modern": "light",
      "Dark High Contrast": "high-contrast",
    };
    for (const [theme, kind] of Object.entries(themes)) {
      await editor.useTheme(theme);
      await editor.panel.locator(`body.vscode-${kind}`).waitFor();
      const frame = await (await page.elementHandle()).ownerFrame();
      await frame.evaluate(axe.source);
      const { violations, passes } = await frame.evaluate("axe.run()");
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${theme}: ${id}: ${node.html} ${node.failureSummary}`),
      );
      assert.deepEqual(found, []);
      assert.ok(passes.some(({ id }) => id === "color-contrast"));
    }
    await editor.page.locator("iframe.webview").evaluate((frame) => (frame.style.width = "320px"));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.deepEqual(
      await page.evaluate((html) => [innerWidth, html.scrollWidth - html.clientWidth]),
      [320, 0],
    );
  });
});
