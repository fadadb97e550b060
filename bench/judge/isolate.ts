import path from "node:path";

export interface Isolation {
  cwd?: string;
  input?: string;
  /** More arguments for bubblewrap. */
  mounts?: string[];
  seconds: number;
}

const MEMORY_BYTES = 2 * 1024 ** 3;
const OUTPUT_BYTES = 4 * 1024 ** 2;

/** Runs a command with no network and a read-only disk, under limits on time, memory and output. */
export async function runIsolated(
  command: string[],
  { cwd = "/tmp", input = "", mounts = [], seconds }: Isolation,
): Promise<{ succeeded: boolean; output: string }> {
  const { execa } = await import("execa");
  const result = await execa("bwrap", [...bubblewrap(), ...mounts, "--chdir", cwd, ...limited(command)], {
    input,
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
    maxBuffer: OUTPUT_BYTES,
    reject: false,
    all: true,
  });
  // A judge that cannot start must not pass for a wrong answer.
  if (result.code === "ENOENT") throw new Error("The benchmark needs bubblewrap (bwrap) on PATH.");
  if (/^(bwrap|prlimit): /.test(result.stderr)) throw new Error(result.stderr);
  return { succeeded: !result.failed, output: result.all };
}

export function bubblewrap(): string[] {
  const project = path.join(__dirname, "..", "..");
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--clearenv"],
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--tmpfs", "/run"],
    ...["--ro-bind", project, project],
    ...["--setenv", "PATH", `${path.dirname(process.execPath)}:/usr/bin:/bin`, "--setenv", "HOME", "/tmp"],
    ...["--setenv", "PYTHONHASHSEED", "0", "--setenv", "OPENBLAS_NUM_THREADS", "1"],
  ];
}

export function limited(command: string[]): string[] {
  return ["prlimit", `--data=${MEMORY_BYTES}`, ...command];
}
