import * as vscode from "vscode";
import type { Backend } from "./backend";
import { refine, type Workbench } from "./refine";

const SAMPLE = `def count_vowels(text: str) -> int:
    """Count the vowels in text, in either case.

    >>> count_vowels("Redraft")
    2
    >>> count_vowels("IOU")
    3
    """
    raise NotImplementedError
`;

export async function openSample(workbench: Workbench): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: "python", content: SAMPLE });
  await vscode.window.showTextDocument(document);
  await refine(workbench, { document, lines: { start: 0, end: 0 } });
}

/** Shows the compiled graph in a document that closes without a question. */
export async function showWorkflow(backend: Backend): Promise<void> {
  const { mermaid, text } = await backend.engine.workflow();
  const fenced = (language: string, body: string): string => `\`\`\`${language}\n${body.trim()}\n\`\`\`\n`;
  const content = ["# Redraft's workflow\n", fenced("text", text), fenced("mermaid", mermaid)].join("\n");
  const uri = vscode.Uri.from({ scheme: "redraft-workflow", path: "/Workflow.md" });
  const provider = vscode.workspace.registerTextDocumentContentProvider(uri.scheme, {
    provideTextDocumentContent: () => content,
  });
  try {
    await vscode.window.showTextDocument(uri);
  } finally {
    provider.dispose();
  }
}
