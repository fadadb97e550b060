import * as vscode from "vscode";

const HISTORY = "instructions";
const MAX_HISTORY = 20;

interface Item extends vscode.QuickPickItem {
  instruction: string;
}

/** Asks for an instruction, with the earlier ones to choose from. Undefined if the user cancels. */
export async function askForInstruction(state: vscode.Memento): Promise<string | undefined> {
  const history = state.get<string[]>(HISTORY, []);
  const box = vscode.window.createQuickPick<Item>();
  const list = (typed: string): void => {
    const earlier = history.filter((it) => it !== typed && it.toLowerCase().includes(typed.toLowerCase()));
    box.items = [
      ...(typed ? [{ label: typed, instruction: typed, alwaysShow: true }] : []),
      ...earlier.map((it) => ({ label: it, instruction: it, iconPath: new vscode.ThemeIcon("history") })),
    ];
  };
  box.placeholder = "What should change? Examples are run too, such as: slug('A b') == 'a-b'";
  box.onDidChangeValue((value) => list(value.trim()));
  list("");
  box.show();
  const instruction = await new Promise<string | undefined>((resolve) => {
    box.onDidAccept(() => {
      // The list lags behind fast typing, so the box's own text wins over a row that was not an earlier one.
      const [row] = box.selectedItems;
      const typed = box.value.trim();
      resolve(
        row?.iconPath && row.instruction.toLowerCase().includes(typed.toLowerCase())
          ? row.instruction
          : typed,
      );
    });
    box.onDidHide(() => resolve(undefined));
  });
  box.dispose();
  if (instruction) void state.update(HISTORY, [...new Set([instruction, ...history])].slice(0, MAX_HISTORY));
  return instruction;
}

export async function clearInstructions(state: vscode.Memento): Promise<void> {
  await state.update(HISTORY, undefined);
}
