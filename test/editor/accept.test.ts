import assert from "node:assert/strict";
import * as vscode from "vscode";
import { command, insert, inWorkspace, openFile, refine, runs, settled, until } from "./drive";
import { useEditor } from "./fixture";
import { DONE, reply, RIGHT, STUB } from "./samples";

const textOf = async (name) => (await vscode.workspace.openTextDocument(inWorkspace(name))).getText();

describe("Accept", () => {
  const fixture = useEditor();

  it("writes the draft and its import as one undo step, and nothing before", async () => {
    fixture.server.script.replies = [
      reply("import operator\n\ndef double(n):\n    return operator.mul(n, 2)"),
    ];
    const editor = await openFile("undo.py", `import os\n\n${STUB}`);
    const run = await refine(editor, 2);
    assert.equal(run.iterations[0].review.verdict, "passed");
    assert.equal(editor.document.version, 1);
    await command("redraft.accept");
    assert.equal(
      editor.document.getText(),
      `import os\nimport operator\n\n${STUB.replace("pass", "return operator.mul(n, 2)")}`,
    );
    await command("undo");
    await until(() => editor.document.getText() === `import os\n\n${STUB}`);
  });

  it("keeps CRLF, a byte order mark and a missing last line end", async () => {
    const saved = (text) => `\uFEFF# größe\n\n${text}`.trimEnd().replaceAll("\n", "\r\n");
    const editor = await openFile("crlf.py", saved(STUB));
    await refine(editor, 2);
    await command("redraft.accept");
    await editor.document.save();
    assert.equal(
      Buffer.from(await vscode.workspace.fs.readFile(editor.document.uri)).toString(),
      saved(DONE),
    );
  });

  it("writes once when pressed twice", async () => {
    const editor = await openFile("twice.py", STUB);
    await refine(editor);
    await Promise.all([command("redraft.accept"), command("redraft.accept")]);
    assert.equal(editor.document.getText(), DONE);
  });

  it("follows the target while the user types, renames the file and changes tabs", async () => {
    const editor = await openFile("before.py", STUB);
    await refine(editor);
    await insert(editor.document.uri, 7, 0, "below = 2\n");
    await insert(editor.document.uri, 0, 0, "above = 1\n");
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(editor.document.uri, inWorkspace("after.py"));
    await vscode.workspace.applyEdit(rename);
    await openFile("other.py", STUB);
    await command("redraft.accept");
    assert.equal(await textOf("after.py"), `above = 1\n${DONE}below = 2\n`);
    assert.equal(await textOf("other.py"), STUB);
  });

  it("finds the target after the file was closed and changed on disk", async () => {
    await refine(await openFile("closed.py", STUB));
    await command("workbench.action.closeActiveEditor");
    await vscode.workspace.fs.writeFile(inWorkspace("closed.py"), Buffer.from(`x = 1\n${STUB}y = 2\n`));
    await vscode.window.showTextDocument(inWorkspace("closed.py"));
    await until(async () => (await textOf("closed.py")).startsWith("x"));
    await command("redraft.accept");
    assert.equal(await textOf("closed.py"), `x = 1\n${DONE}y = 2\n`);
  });

  it("asks when the target was edited, and overwrites nothing", async () => {
    const editor = await openFile("edited.py", STUB);
    await refine(editor);
    await insert(editor.document.uri, 6, 8, "  # mine");
    const edited = editor.document.getText();
    await command("redraft.accept");
    assert.match(fixture.warnings[0], /has changed/);
    assert.equal(editor.document.getText(), edited);
    fixture.answer = "Insert Below";
    await command("redraft.accept");
    assert.equal(editor.document.getText(), edited + DONE);
  });

  it("takes what was typed in the diff editor, as a new draft", async () => {
    const editor = await openFile("diff.py", STUB);
    await refine(editor);
    await command("redraft.openDiff");
    const { modified } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
    await insert(modified, 6, 16, " + 0");
    await command("redraft.accept", modified);
    assert.equal(await textOf("diff.py"), DONE.replace("* 2", "* 2 + 0"));
  });

  it("works in an untitled file", async () => {
    const document = await vscode.workspace.openTextDocument({ language: "python", content: STUB });
    await refine(await vscode.window.showTextDocument(document));
    await command("redraft.accept");
    assert.equal(document.getText(), DONE);
  });

  it("works in a notebook cell", async () => {
    const cell = { cell_type: "code", source: STUB, metadata: {}, outputs: [], execution_count: null };
    const json = {
      nbformat: 4,
      nbformat_minor: 4,
      metadata: { language_info: { name: "python" } },
      cells: [cell],
    };
    await vscode.workspace.fs.writeFile(inWorkspace("book.ipynb"), Buffer.from(JSON.stringify(json)));
    const notebook = await vscode.workspace.openNotebookDocument(inWorkspace("book.ipynb"));
    await vscode.window.showNotebookDocument(notebook);
    const { document } = notebook.cellAt(0);
    await refine(
      await until(
        () => vscode.window.activeTextEditor?.document === document && vscode.window.activeTextEditor,
      ),
    );
    await command("redraft.accept");
    assert.equal(document.getText(), DONE);
  });

  it("keeps two runs in one file apart", async () => {
    const second = (text) => text.replaceAll("double", "twice");
    fixture.server.script.replies = [RIGHT, second(RIGHT).replace("return", "m = 0\n    return")];
    const editor = await openFile("two.py", `${second(STUB)}\n${STUB}`);
    const [lower, upper] = [await refine(editor, 8), await refine(editor, 0)];
    await command("redraft.accept", upper.id);
    await command("redraft.accept", lower.id);
    assert.equal(
      editor.document.getText(),
      `${second(DONE).replace("return", "m = 0\n    return")}\n${DONE}`,
    );
  });

  it("goes through a file's stubs one at a time, callees first", async () => {
    const caller =
      'def quadruple(n):\n    """Uses double.\n\n    >>> quadruple(double(1))\n    8\n    """\n    pass\n';
    fixture.server.script.replies = [RIGHT, reply("def quadruple(n):\n    return double(double(n))")];
    const editor = await openFile("queue.py", `${caller}\n${STUB}`);
    await command("redraft.refineAllStubs");
    for (const name of ["double", "quadruple"]) {
      assert.equal((await settled()).target.callee.name, name);
      assert.equal(runs().length, 1);
      await command("redraft.accept");
    }
    assert.equal(editor.document.getText(), `${caller.replace("pass", "return double(double(n))")}\n${DONE}`);
  });
});
