import type { Declaration, Outline, Parameter } from "./outline-types";

/** Of several with one name, the last: overloads come before their implementation. */
export function declarationOf(
  outline: Outline,
  callee: { name: string; owner?: string },
): Declaration | undefined {
  return outline.declarations.findLast(
    ({ kind, name, parent }) => kind === "function" && name === callee.name && parent?.name === callee.owner,
  );
}

/** The parameters that a caller fills. */
export function parametersOf({ parameters }: Declaration): Parameter[] {
  return parameters.filter(({ name }, index) => index > 0 || !/^(self|cls|this)$/.test(name));
}
