import assert from "node:assert/strict";
import * as vscode from "vscode";
import { command, openFile, refine, runs, settled, until } from "./drive";
import { useEditor } from "./fixture";
import { STUB } from "./samples";

async function actionsAt({ document }, line) {
  const actions = await command(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(line, 0, line, 0),
  );
  return actions.filter(({ title }) => title.includes("Redraft"));
}

describe("The workbench", () => {
  const fixture = useEditor();
  const diagnostics = vscode.languages.createDiagnosticCollection();
  const complain = ({ document }, line, message) =>
    diagnostics.set(document.uri, [new vscode.Diagnostic(new vscode.Range(line, 0, line, 8), message)]);

  afterEach(() => diagnostics.clear());

  it("opens the panel beside the code, and leaves the focus there", async () => {
    const editor = await openFile("focus.py", STUB);
    await refine(editor);
    assert.deepEqual(
      vscode.window.tabGroups.all.map(({ activeTab }) => activeTab.label),
      ["focus.py", "Redraft"],
    );
    assert.equal(vscode.window.activeTextEditor, editor);
  });

  it("closes the connection on Stop, before the first token", async () => {
    fixture.server.script.delayMs = 600_000;
    await openFile("stop.py", STUB);
    await command("redraft.refineSelection");
    const request = await until(() => fixture.server.drafts[0]);
    await command("redraft.stop");
    await request.closed;
    assert.equal((await settled()).stopReason, "stopped");
  });

  it("has a lightbulb on stubs and TODO comments only", async () => {
    const editor = await openFile(
      "bulb.py",
      `def done():\n    return 1\n\n${STUB}\n# TODO: halve a number\n`,
    );
    const counts = await Promise.all([1, 3, 11].map(async (line) => (await actionsAt(editor, line)).length));
    assert.deepEqual(counts, [0, 1, 1]);
  });

  it("fixes a diagnostic, with its message as the instruction", async () => {
    const editor = await openFile("fix.py", "def double(n):\n    return m * 2\n");
    complain(editor, 1, '"m" is not defined');
    const fix = await until(async () => (await actionsAt(editor, 1))[0]);
    assert.equal(fix.title, "Fix with Redraft");
    await command(fix.command.command, ...fix.command.arguments);
    await settled();
    assert.match(fixture.server.drafts[0].prompt, /"m" is not defined/);
    await command("redraft.accept");
    assert.equal(editor.document.getText(), "def double(n):\n    return n * 2\n");
  });

  it("offers another round on an error that appears after Accept", async () => {
    const editor = await openFile("later.py", STUB);
    await refine(editor);
    await command("redraft.accept");
    fixture.answer = "Fix with Redraft";
    complain(editor, 6, "Operator * is not supported");
    assert.match((await until(() => runs()[0])).instruction, /Operator \* is not supported/);
  });

  it("shows the workflow as text and as Mermaid", async () => {
    await command("redraft.showWorkflow");
    assert.match(
      vscode.window.activeTextEditor.document.getText(),
      /generate -> review[^]*```mermaid[^]*decide/,
    );
  });

  it("takes no key that the editor has by default", async () => {
    await command("workbench.action.openDefaultKeybindingsFile");
    const text = await until(() => vscode.window.activeTextEditor?.document.getText());
    const bindings = [...text.matchAll(/"key": "(.+?)",\s+"command": "(.+?)"/g)];
    const ours = bindings.filter(([, , name]) => name.startsWith("redraft.")).map(([, key]) => key);
    assert.equal(ours.length, 6);
    assert.deepEqual(
      bindings.filter(([, key, name]) => ours.includes(key) && !name.startsWith("redraft.")),
      [],
    );
  });

  it("says why there is nothing to refine, and leaves no panel behind", async () => {
    await openFile("empty.py", "");
    await command("redraft.refineSelection");
    assert.equal(fixture.warnings.length, 1);
    await until(() => !vscode.window.tabGroups.all.some(({ activeTab }) => activeTab?.label === "Redraft"));
  });
});
