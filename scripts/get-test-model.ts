// Gets the model for `npm run test:model`. A step of its own, so that CI can tell "no model" from a failed test.
import { startTestOllama } from "./test-ollama";
import { runScript } from "./script";

runScript(async () => (await startTestOllama()).stop());
