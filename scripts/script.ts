import path from "node:path";
import { reportOf } from "../src/fault";

export const ROOT = path.join(__dirname, "..");

/** Ends a failed script with its message alone, since a stack would bury the advice in it. */
export function runScript(main: () => Promise<void>): void {
  main().catch((error: unknown) => {
    console.error(reportOf(error).message);
    process.exitCode = 1;
  });
}
