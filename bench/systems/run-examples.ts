// Aider's test command for TypeScript and JavaScript: run-examples.ts FILE EXAMPLES.
import { transformSync } from "esbuild";
import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import type { Example } from "../../src/engine/ports/checks";

const [file = "", listed = ""] = process.argv.slice(2);
const failures = (JSON.parse(readFileSync(listed, "utf8")) as Example[]).flatMap(failureOf);
console.log(failures.join("\n"));
process.exitCode = failures.length > 0 ? 1 : 0;

function failureOf({ setup = "", expression, expected }: Example): string[] {
  try {
    const program = `${readFileSync(file, "utf8")};\n${setup};\nreport(${expression});`;
    let actual: unknown;
    const run = new Function(
      "report",
      "require",
      "module",
      transformSync(program, { loader: "ts", format: "cjs" }).code,
    );
    run((value: unknown) => (actual = value), require, {});
    if (expected.kind === "value" && spelling(actual) === spelling(valueOf(expected.text))) return [];
    return [`${expression} returned ${inspect(actual)}, expected ${expected.text}`];
  } catch (error) {
    return expected.kind === "raises"
      ? []
      : [`${expression} threw ${String(error)}, expected ${expected.text}`];
  }
}

function valueOf(text: string): unknown {
  try {
    return new Function(`return (${text})`)();
  } catch {
    return text;
  }
}

/** Equal for equal values, with floats rounded and keys in order. */
function spelling(value: unknown): string {
  return inspect(value, { depth: null, sorted: true, compact: true, breakLength: Infinity }).replace(
    /-?\d+\.\d+|-0\b/g,
    (number) => String(Number(Number(number).toPrecision(7))),
  );
}
