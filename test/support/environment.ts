/** Sets variables for the length of `work`. Undefined removes one. */
export async function withEnvironment<T>(variables: NodeJS.ProcessEnv, work: () => T): Promise<Awaited<T>> {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  assign(variables);
  try {
    return await work();
  } finally {
    assign(before);
  }
}

function assign(variables: NodeJS.ProcessEnv) {
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) Reflect.deleteProperty(process.env, name);
    else process.env[name] = value;
  }
}
