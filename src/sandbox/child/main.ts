import { writeFileSync } from "node:fs";
import { PATIENCE, type Runtime, type Step, type StepResult } from "../protocol";
import { ask, nextStep, send } from "./pipe";
import { openRealm, type Realm } from "./realm";

/** A step that got less than this share of its limit has not had a fair chance. */
const FAIR_SHARE = 0.5;

async function main(runtime: Runtime): Promise<void> {
  // Electron can ignore the flag without a word.
  const permission = process.permission as NodeJS.ProcessPermission | undefined;
  if (!permission || ["fs.write", "child", "worker"].some((scope) => permission.has(scope))) {
    throw new Error("Node's permission model is off, so no draft may run");
  }
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);

  const realm = await openRealm(runtime, ask);
  for (;;) send({ result: await runPatiently(realm, nextStep()) });
}

/** The clock on the wall stops a step, but only the processor's time counts against it. */
async function runPatiently(realm: Realm, step: Step): Promise<StepResult> {
  for (const times of PATIENCE) {
    const started = process.cpuUsage();
    const result = realm.run(step, times * step.limitMs);
    if (result?.ended === "replied") return result;
    const { user, system } = process.cpuUsage(started);
    const { excuse, pausedShare } = await realm.recover();
    if (excuse) return { ended: "excused", reason: excuse };
    if (result) return result;
    if (((user + system) / 1000) * (1 - pausedShare) >= FAIR_SHARE * step.limitMs)
      return { ended: "timed-out" };
  }
  return { ended: "excused", reason: "the machine was too busy, or the imports too slow" };
}

main(process.argv[2] as Runtime).catch((error: Error) => {
  // Node would first print the line that threw, which in a bundle is very long.
  writeFileSync(2, String(error.message));
  process.exit(1);
});
