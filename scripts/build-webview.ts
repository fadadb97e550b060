import { assetPath } from "../src/assets";
import { recordedBuild } from "./licences";
import { ROOT } from "./script";

export async function buildWebview(): Promise<void> {
  await recordedBuild({
    absWorkingDir: ROOT,
    entryPoints: [
      { in: "src/webview/main.tsx", out: "main" },
      { in: "src/webview/grammars.ts", out: "grammars" },
      { in: "src/webview/styles/main.css", out: "main" },
    ],
    outdir: assetPath("webview"),
    bundle: true,
    minify: true,
    target: "es2023",
    loader: { ".svg": "text" },
    logLevel: "error",
  });
}
