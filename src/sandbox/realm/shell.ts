import { clock } from "./clock";
import { assets } from "./entry";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

function unavailable(): never {
  throw new Error("The sandbox has no files.");
}

/** Emscripten gets random bytes by having `head -cN /dev/urandom` printed in base 64. Nothing is started. */
function randomBytes(_shell: string, [, command]: string[]): string {
  const count = Number(/\d+/.exec(command ?? "")?.[0]);
  const digits = Array.from(
    { length: Math.ceil((count * 4) / 3) },
    () => BASE64[Math.floor(clock.random() * 64)],
  );
  return digits.join("").padEnd(Math.ceil(count / 3) * 4, "=");
}

// With these, Pyodide takes the realm for a bare JavaScript shell.
Object.assign(globalThis, {
  read: unavailable,
  load: unavailable,
  readbuffer: (file: string) => assets.get(file.slice(1))?.buffer ?? unavailable(),
  print: () => undefined,
  os: { system: randomBytes },
});
