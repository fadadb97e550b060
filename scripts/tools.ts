// Finds the programs that the scripts and tests need, and installs those that are missing.
import path from "node:path";
import which from "which";
import { ROOT, runProgram } from "./script";

export const TOOLS = path.join(ROOT, ".tools");

export interface Tool {
  command: string;
  /** To add to the environment: a conda package needs its own programs first on the PATH. */
  env: Record<string, string>;
}

const BROWSERS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export async function findOllama(): Promise<Tool> {
  const build = (await firstOnPath(["nvidia-smi"])) ? "*" : "cpu*";
  return findOrInstall("ollama", `ollama=0.24.0=${build}`, "https://ollama.com/download");
}

export function findCodeServer(): Promise<Tool> {
  return findOrInstall("code-server", "code-server=4.114.0", "https://coder.com/docs/code-server/install");
}

/** The `code` command, where there is a desktop to open it on. */
export async function findDesktopCode(): Promise<string | undefined> {
  const hasDesktop = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  const macCode = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code";
  return hasDesktop ? firstOnPath(["code", "code-insiders", "codium", macCode]) : undefined;
}

/** The path of a browser that Playwright can drive. */
export async function findChromium(): Promise<string> {
  const { chromium } = await import("playwright-core");
  const found = await firstOnPath([...BROWSERS, chromium.executablePath()]);
  if (found) return found;
  console.error("Installing Chromium…");
  // A bare Linux also lacks the browser's libraries, which only its package manager can bring.
  if (process.getuid?.() === 0 && (await firstOnPath(["apt-get"]))) {
    await runProgram("apt-get", ["update"]);
    await runProgram("apt-get", ["install", "-y", "chromium"], {
      env: { DEBIAN_FRONTEND: "noninteractive" },
    });
    return which("chromium");
  }
  await runProgram("playwright-core", ["install", "chromium"], { preferLocal: true, stdio: "inherit" });
  return chromium.executablePath();
}

async function findOrInstall(name: string, spec: string, page: string): Promise<Tool> {
  const prefix = path.join(TOOLS, name);
  const own = [path.join(prefix, "bin"), path.join(prefix, "Library", "bin")].join(path.delimiter);
  const search = { path: [own, process.env.PATH].join(path.delimiter) };
  if (!(await which(name, { ...search, nothrow: true }))) {
    const conda = await firstOnPath(["micromamba", "mamba", "conda"]);
    if (!conda) throw new Error(`Install ${name} from ${page}, then run this again.`);
    console.error(`Installing ${name} from conda-forge into ${path.relative(ROOT, prefix)}…`);
    await runProgram(conda, [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      spec,
    ]);
  }
  const command = await which(name, search);
  return { command, env: { PATH: [path.dirname(command), process.env.PATH].join(path.delimiter) } };
}

async function firstOnPath(names: string[]): Promise<string | undefined> {
  const found = await Promise.all(names.map((name) => which(name, { nothrow: true })));
  return found.find((command) => command !== null);
}
