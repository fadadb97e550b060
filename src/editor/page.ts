import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { assetPath } from "../assets";

const folder = vscode.Uri.file(assetPath("webview"));

export const pageOptions = { enableScripts: true, localResourceRoots: [folder] };

/**
 * The page may load its own scripts and nothing else: a URL in a model's text could leak code. What the first
 * paint needs is in the page itself, because each request of a webview takes a slow way through the editor.
 */
export function pageFor(webview: vscode.Webview): string {
  const nonce = randomUUID();
  const read = (file: string): string => readFileSync(assetPath("webview", file), "utf8");
  const grammars = webview.asWebviewUri(vscode.Uri.joinPath(folder, "grammars.js"));
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Redraft</title>
    <style nonce="${nonce}">${read("main.css")}</style>
  </head>
  <body><script nonce="${nonce}" data-grammars="${grammars}">${read("main.js")}</script></body>
</html>`;
}
