import path from "node:path";
import { runScript } from "../../scripts/script";
import { runInHost } from "./in-host";

runScript(async () => {
  const { lines, failures } = await runInHost<{ lines: string[]; failures: number }>(
    path.join(__dirname, "suite.ts"),
    10,
  );
  console.log(lines.join("\n"));
  if (failures > 0) throw new Error(`${failures} of the editor's tests failed.`);
});
