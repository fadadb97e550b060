import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { assetPath } from "../assets";

const folder = vscode.Uri.file(assetPath("webview"));

export const pageOptions = { enableScripts: true, localResourceRoots: [folder] };

/** The page may load its own script and style, and nothing else: a URL in a model's text could leak code. */
export function pageFor(webview: vscode.Webview): string {
  const nonce = randomUUID();
  const address = (file: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(folder, file));
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; font-src data:`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Redraft</title>
    <link rel="stylesheet" nonce="${nonce}" href="${address("main.css")}">
    <script defer nonce="${nonce}" src="${address("main.js")}"></script>
  </head>
  <body></body>
</html>`;
}
