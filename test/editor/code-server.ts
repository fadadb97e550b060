import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import getPort from "get-port";
import { chromium, type Page } from "playwright-core";
import { runProgram } from "../../scripts/script";
import { startService } from "../../scripts/service";
import { findChromium, findCodeServer } from "../../scripts/tools";

export interface Profile {
  root: string;
  /** The workspace folder. */
  folder: string;
  /** For the editor's command line. */
  args: string[];
  configure(settings: Record<string, unknown>): Promise<void>;
  remove(): Promise<void>;
}

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
};

/** An editor's settings, extensions and workspace, in a temporary folder. `host` is the only server it will ask. */
export async function createProfile(host: string): Promise<Profile> {
  const root = await realpath(await mkdtemp(path.join(os.tmpdir(), "redraft-")));
  const [folder, data] = [path.join(root, "project"), path.join(root, "data")];
  await mkdir(folder);
  async function configure(settings: Record<string, unknown>): Promise<void> {
    const { "redraft.host": address = host, ...rest } = settings;
    const machine = { "redraft.host": address };
    // A desktop reads a machine's settings from the user's file, and code-server from a file of their own.
    for (const [scope, values] of Object.entries({
      User: { ...QUIET, ...machine, ...rest },
      Machine: machine,
    })) {
      await mkdir(path.join(data, scope), { recursive: true });
      await writeFile(path.join(data, scope, "settings.json"), JSON.stringify(values));
    }
  }
  await configure({});
  const args = ["--user-data-dir", data, "--extensions-dir", path.join(root, "extensions")];
  return {
    root,
    folder,
    args,
    configure,
    remove: () => rm(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export interface CodeServer {
  page: Page;
  url: string;
  stop(): Promise<void>;
}

export interface Options {
  vsix?: string;
  /** Leaves workspace trust on, so that the folder opens in Restricted Mode. */
  restricted?: boolean;

  scale?: number;
}

/** Serves VS Code on loopback, and opens a blank page of a browser for it. */
export async function startCodeServer(
  profile: Profile,
  { vsix, restricted, scale }: Options,
): Promise<CodeServer> {
  const tool = await findCodeServer();
  const args = [...profile.args, "--config", path.join(profile.root, "config.yaml")];
  if (vsix) await runProgram(tool.command, [...args, "--install-extension", vsix], { env: tool.env });
  const address = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const flags = ["--auth", "none", "--bind-addr", address, "--disable-telemetry", "--disable-update-check"];
  if (!restricted) flags.push("--disable-workspace-trust");
  const browser = await chromium.launch({ executablePath: await findChromium() });
  // A test can put a program of its own into the profile's `bin`. VSCODE_CLI keeps a login shell from resetting PATH.
  const PATH = [path.join(profile.root, "bin"), tool.env.PATH].join(path.delimiter);
  const service = await startService(
    { ...tool, env: { PATH, VSCODE_CLI: "1", EXTENSIONS_GALLERY: "{}" } },
    [...args, ...flags],
    `http://${address}`,
  );
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, deviceScaleFactor: scale });
  return { page, url: service.url, stop: () => browser.close().finally(service.stop) };
}
