import * as vscode from "vscode";
import type { MockServer } from "../support/mock-server";
import { command, runs, serve } from "./drive";
import { RIGHT } from "./samples";

/** Gives each test a server that drafts the right code, and a record of the warnings, which it can answer. */
export function useEditor() {
  const fixture = {
    server: undefined as unknown as MockServer,
    warnings: [] as string[],
    answer: undefined as string | undefined,
  };
  const { showWarningMessage } = vscode.window;

  beforeEach(async () => {
    Object.assign(fixture, { server: await serve({ replies: [RIGHT] }), warnings: [], answer: undefined });
    // The editor refuses to show a dialog while it is under test.
    vscode.window.showWarningMessage = async (message) => (fixture.warnings.push(message), fixture.answer);
  });

  afterEach(async () => {
    while (runs().length > 0) await command("redraft.discard", runs()[0].id);
    const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    for (let left = tabs().length; left > 0; left--)
      await command("workbench.action.revertAndCloseActiveEditor");
    vscode.window.showWarningMessage = showWarningMessage;
    await fixture.server.close();
  });
  return fixture;
}
