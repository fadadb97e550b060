import path from "node:path";
import { ROOT, runProgram, runScript } from "./script";
import { packExtension } from "./vsix";

runScript(async () => {
  await runProgram("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  await packExtension(path.resolve(ROOT, process.argv[2] ?? "redraft.vsix"));
});
