import path from "node:path";
import type { Options } from "execa";
import { reportOf } from "../src/fault";

export const ROOT = path.join(__dirname, "..");

/** Ends a failed script with its message alone, since a stack would bury the advice in it. */
export function runScript(main: () => Promise<void>): void {
  main().catch((error: unknown) => {
    console.error(reportOf(error).message);
    process.exitCode = 1;
  });
}

/** Runs a program to its end, and throws with its output if it fails. */
export async function runProgram(command: string, args: string[], options: Options = {}): Promise<void> {
  // tsx cannot turn a static import of execa into a `require`.
  const { execa } = await import("execa");
  await execa(command, args, { cwd: ROOT, ...options });
}
