import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { program } from "commander";
import getPort from "get-port";
import { resolveHost } from "../src/model/host";
import { ensureAnyModel, ensureModel, startOllama } from "./ollama";
import { ROOT, runProgram, runScript } from "./script";
import { answers, startService } from "./service";
import { findCodeServer, findDesktopCode, TOOLS } from "./tools";
import { packExtension } from "./vsix";

const EXAMPLES = path.join(ROOT, "examples");
/** A profile of its own, so that the user's settings stay as they are. */
const PROFILE = path.join(TOOLS, "profile");
const UNCLUTTERED = {
  "workbench.startupEditor": "readme",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.openRepositoryInParentFolders": "never",
};
const HINT = "Open a file, put the cursor in a stub, right-click and choose Refine Selection.";

const options = program
  .name("npm start --")
  .description("Opens the examples in an editor, with the extension and a model ready.")
  .option("--model <NAME>", "from Ollama's library, or OWNER/NAME from huggingface.co")
  .option("--host <URL>", "where Ollama is, or is to be started (default: OLLAMA_HOST, else this machine)")
  .option("--port <N>", "for code-server, where there is no desktop VS Code", Number, 8443)
  .parse()
  .opts<{ model?: string; host?: string; port: number }>();

runScript(async () => {
  await runProgram("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  const { url, isLocal } = resolveHost(options.host ?? "", "ollama");
  const ollama = isLocal && !(await answers(url)) ? await startOllama(url) : undefined;
  try {
    const model = options.model ? await ensureModel(url, options.model) : await ensureAnyModel(url);
    console.log(`Using ${model} at ${url}.`);
    await writeSettings({ "redraft.host": url, "redraft.model": model, ...UNCLUTTERED });
    const code = await findDesktopCode();
    await (code ? openOnDesktop(code) : serveInBrowser());
  } finally {
    await ollama?.stop();
  }
});

async function writeSettings(settings: object): Promise<void> {
  // In code-server, a setting of scope `machine` is read from the second file.
  for (const scope of ["User", "Machine"]) {
    await mkdir(path.join(PROFILE, scope), { recursive: true });
    await writeFile(path.join(PROFILE, scope, "settings.json"), JSON.stringify(settings, null, 2));
  }
}

async function openOnDesktop(code: string): Promise<void> {
  console.log(`Opening VS Code. ${HINT}`);
  const profile = ["--user-data-dir", PROFILE, `--extensionDevelopmentPath=${ROOT}`];
  await runProgram(code, [...profile, "--disable-workspace-trust", "--new-window", "--wait", EXAMPLES]);
}

async function serveInBrowser(): Promise<void> {
  const codeServer = await findCodeServer();
  const vsix = path.join(TOOLS, "redraft.vsix");
  await packExtension(vsix);
  const profile = [
    `--user-data-dir=${PROFILE}`,
    `--extensions-dir=${path.join(PROFILE, "extensions")}`,
    `--config=${path.join(PROFILE, "config.yaml")}`,
  ];
  await runProgram(codeServer.command, [...profile, "--install-extension", vsix, "--force"], {
    env: codeServer.env,
  });
  const address = `127.0.0.1:${await getPort({ port: options.port, host: "127.0.0.1" })}`;
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const args = [...profile, ...quiet, "--auth=none", `--bind-addr=${address}`, EXAMPLES];
  const editor = await startService(codeServer, args, `http://${address}`);
  console.log(
    `\nThe editor is at ${editor.url}/?folder=${encodeURI(EXAMPLES)}\n${HINT} Ctrl+C here ends it.`,
  );
  await editor.exited;
}
