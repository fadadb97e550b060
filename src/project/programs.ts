import { spawnSync } from "node:child_process";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import which from "which";
import type { Source } from "../engine/ports/project";
import { normalise } from "../lines";
import { foldersUp } from "./paths";
import { virtualEnvironment } from "./python";

export interface Command {
  args: string[];
  cwd: string;
  env?: Record<string, string>;
  input?: string;
}

export interface Finished {
  succeeded: boolean;
  timedOut: boolean;
  stdout: string;
  /** Both streams, with LF line ends and no colours. */
  output: string;
}

const IS_WINDOWS = process.platform === "win32";

/** Keeps toolchains off the network, and from writing beside the user's files. */
const QUIET_TOOLS = {
  GOPROXY: "off",
  GONOPROXY: "none",
  GOSUMDB: "off",
  GOTOOLCHAIN: "local",
  GOFLAGS: "-buildvcs=false",
  CARGO_NET_OFFLINE: "true",
  RUSTUP_AUTO_INSTALL: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONIOENCODING: "utf-8",
  NO_COLOR: "1",
};

/** Runs one of the project's tools. The time limit and the signal end its children too. */
export async function runProgram(
  program: string,
  { args, cwd, env, input = "" }: Command,
  limitMs: number,
  signal: AbortSignal,
): Promise<Finished> {
  const { execa } = await import("execa");
  signal.throwIfAborted();
  const child = execa(program, args, {
    cwd,
    input,
    env: { ...QUIET_TOOLS, ...env },
    all: true,
    reject: false,
    maxBuffer: 8_000_000,
    detached: !IS_WINDOWS,
  });
  const end = (): void => endTree(child.pid);
  const deadline = AbortSignal.timeout(limitMs);
  deadline.addEventListener("abort", end);
  signal.addEventListener("abort", end);
  process.on("exit", end);
  // What it left running would hold the pipes open.
  if (!IS_WINDOWS) child.once("exit", end);
  const result = await child;
  deadline.removeEventListener("abort", end);
  signal.removeEventListener("abort", end);
  process.off("exit", end);
  signal.throwIfAborted();
  return {
    succeeded: !result.failed,
    timedOut: deadline.aborted,
    stdout: normalise(result.stdout ?? ""),
    output: stripVTControlCharacters(normalise(result.all || result.originalMessage || "")),
  };
}

function endTree(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** The first of `names` in the project's own environment, else on PATH. Only for a trusted workspace. */
export async function findProgram(source: Source, names: string[]): Promise<string | undefined> {
  if (!source.trusted) return undefined;
  const environment = virtualEnvironment(source);
  const folders = source.root ? foldersUp(path.dirname(source.path), source.root) : [];
  const own = [
    ...(environment ? ["bin", "Scripts", "."].map((name) => path.join(environment, name)) : []),
    ...folders.map((folder) => path.join(folder, "node_modules", ".bin")),
  ];
  for (const searched of [own.join(path.delimiter), process.env.PATH].filter(Boolean)) {
    for (const name of names) {
      const found = await which(name, { path: searched, nothrow: true });
      if (found) return found;
    }
  }
  return undefined;
}

export function findPython(source: Source): Promise<string | undefined> {
  // On Windows, `python3` is often only a link to the store.
  return findProgram(source, IS_WINDOWS ? ["python", "py"] : ["python3", "python"]);
}
