import { existsSync } from "node:fs";
import path from "node:path";
import which from "which";

const COMPILERS = ["go", "cargo", "javac", "gcc", "g++"];

// With another home folder, rustup no longer finds the toolchains that lie beside its programs.
const rustup = path.resolve(which.sync("cargo", { nothrow: true }) ?? "", "../../../.rustup");
if (existsSync(rustup)) process.env.RUSTUP_HOME ??= rustup;

/** CI must have every compiler. Elsewhere, a suite that needs a missing one is listed as pending. */
export function describeWithCompilers(title: string, suite: () => void) {
  const missing = COMPILERS.filter((name) => !which.sync(name, { nothrow: true }));
  if (process.env.CI || missing.length === 0) describe(title, suite);
  else it(`${title}: not run without ${missing.join(", ")}`);
}
