#!/usr/bin/env node
import { reportOf } from "./fault";
import { visible } from "./terminal/escapes";
import { EXIT } from "./terminal/exit";
import { parseOptions } from "./terminal/options";

async function main(): Promise<number> {
  const options = parseOptions(process.argv);
  // The engine loads only now, so that help and a mistyped option are answered at once.
  const { runCommand } = await import("./terminal/command");
  return runCommand(options);
}

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

main().then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    console.error(`redraft: ${visible(reportOf(error).message)}`);
    process.exitCode = EXIT.noDraft;
  },
);
