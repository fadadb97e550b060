import { transform } from "esbuild";
import type { Exercise } from "../tasks/sets";
import { runIsolated } from "./isolate";
import { judgingPython } from "./python";

/** Printed last, so that code which exits early does not pass. */
const FINISHED = "all hidden tests finished";
const PYTHON_SECONDS = 10;
const NODE_SECONDS = 4;

export async function passesTests(exercise: Exercise, text: string): Promise<boolean> {
  const isPython = exercise.language === "python";
  const input = isPython ? pythonProgram(exercise, text) : await nodeProgram(exercise, text);
  if (input === undefined) return false;
  const { succeeded, output } = await runIsolated(
    [isPython ? await judgingPython() : process.execPath, "-"],
    {
      input,
      seconds: isPython ? PYTHON_SECONDS : NODE_SECONDS,
    },
  );
  return succeeded && output.includes(FINISHED);
}

/** The file is run as an imported module would be. Some sets call their own `check`, and some do not. */
function pythonProgram({ name, tests }: Exercise, text: string): string {
  return [
    'names = {"__name__": "solution"}',
    `exec(${JSON.stringify(text)}, names)`,
    `exec(${JSON.stringify(/^check\(/m.test(tests) ? tests : `${tests}\ncheck(${name})`)}, names)`,
    `print("${FINISHED}")`,
  ].join("\n");
}

/** Types are stripped and not checked: right means that the tests pass. */
async function nodeProgram({ tests }: Exercise, text: string): Promise<string | undefined> {
  const uncalled = (tests.match(/(?<=^const )test\w*/gm) ?? []).filter(
    (test) => !tests.includes(`${test}()`),
  );
  const program = [
    'console.assert = (holds: unknown) => { if (!holds) throw new Error("Assertion failed"); };',
    `${text};`,
    `{${tests}`,
    ...uncalled.map((test) => `;${test}();`),
    `} console.log("${FINISHED}");`,
  ].join("\n");
  return transform(program, { loader: "ts", format: "cjs" }).then(
    ({ code }) => code,
    () => undefined,
  );
}
