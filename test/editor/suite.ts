export async function main() {
  const { default: Mocha } = await import("mocha");
  const mocha = new Mocha({ timeout: 90_000, reporter: Mocha.reporters.Base });
  // Puts `describe` and `it` in place for tests that are in this bundle and not in files of their own.
  mocha.suite.emit("pre-require", globalThis, __filename, mocha);
  await import("./accept.test");
  await import("./workbench.test");

  const lines = [];
  const failures = await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on("pass", (test) => lines.push(`  ok    ${test.fullTitle()}`))
      .on("fail", (test, error) => lines.push(`  FAIL  ${test.fullTitle()}\n${error.stack}`)),
  );
  return { lines, failures };
}
