import { readSync, writeFileSync } from "node:fs";
import type { FromChild, Step } from "../protocol";

// Blocking, because an interpreter asks for a module in the middle of a call.
const chunk = Buffer.alloc(65_536);
let unread = Buffer.alloc(0);

export function send(message: FromChild): void {
  writeFileSync(1, `${JSON.stringify(message)}\n`);
}

export function ask(question: string): string {
  send({ question });
  return JSON.parse(nextLine('"')) as string;
}

export function nextStep(): Step {
  return JSON.parse(nextLine('{"')) as Step;
}

/** Skips blank lines, and any answer that came after its step had timed out. */
function nextLine(opening: string): string {
  for (;;) {
    const line = readLine();
    if (line.startsWith(opening)) return line;
  }
}

function readLine(): string {
  const parts: Buffer[] = [];
  while (!unread.includes("\n")) {
    parts.push(unread);
    const length = readSync(0, chunk);
    // The parent has gone.
    if (length === 0) process.exit();
    unread = Buffer.from(chunk.subarray(0, length));
  }
  const end = unread.indexOf("\n");
  parts.push(unread.subarray(0, end));
  unread = unread.subarray(end + 1);
  return Buffer.concat(parts).toString();
}
