import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import getPort from "get-port";
import { ROOT } from "../../scripts/script";
import { findDesktopCode } from "../../scripts/tools";
import { createProfile, type Profile, startCodeServer } from "./code-server";

/**
 * Runs a module's `main` inside a real extension host, with the extension loaded from `dist`, and gives back
 * its result. `redraft.host` names a free port, where the module can start its own server.
 */
export async function runInHost<Result>(entry: string, minutes: number): Promise<Result> {
  const profile = await createProfile(`127.0.0.1:${await getPort({ host: "127.0.0.1" })}`);
  const resultFile = path.join(profile.root, "result.json");
  // Inside the extension's folder, the module shares the extension's own `vscode` object.
  const outfile = path.join(ROOT, ".vscode-test", `${path.parse(entry).name}.js`);
  const contents = `
    import { main } from ${JSON.stringify(entry)};
    import write from "write-file-atomic";
    export async function run() {
      const outcome = await main().then((result) => ({ result }), (error) => ({ error: error.stack }));
      await write(${JSON.stringify(resultFile)}, JSON.stringify(outcome));
    }`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
  });
  try {
    if (await findDesktopCode()) {
      const launchArgs = [profile.folder, ...profile.args, "--disable-workspace-trust"];
      await runTests({ extensionDevelopmentPath: ROOT, extensionTestsPath: outfile, launchArgs });
    } else {
      await runInCodeServer(profile, outfile, resultFile, minutes);
    }
    const { result, error } = JSON.parse(await readFile(resultFile, "utf8"));
    if (error) throw new Error(error);
    return result;
  } finally {
    await profile.remove();
  }
}

async function runInCodeServer(
  profile: Profile,
  module: string,
  resultFile: string,
  minutes: number,
): Promise<void> {
  const { page, url, stop } = await startCodeServer(profile, {});
  const remote = (file: string): string =>
    `vscode-remote://${new URL(url).host}${pathToFileURL(file).pathname}`;
  const payload = JSON.stringify([
    ["extensionDevelopmentPath", remote(ROOT)],
    ["extensionTestsPath", remote(module)],
  ]);
  try {
    await page.goto(`${url}/?${new URLSearchParams({ folder: profile.folder, payload })}`, {
      timeout: 120_000,
    });
    const deadline = Date.now() + minutes * 60_000;
    while (!existsSync(resultFile)) {
      if (Date.now() > deadline) throw new Error(`The editor gave no result in ${minutes} minutes.`);
      await sleep(200);
    }
  } finally {
    await stop();
  }
}
