import type { Declaration, Outline } from "../languages/outline-types";
import { sliceLines } from "../lines";

/** A stub has no calls yet, so its callees are the other stubs that its comment names. */
export function stubsCalleesFirst(text: string, outline: Outline): Declaration[] {
  const stubs = outline.declarations.filter((one) => one.isStub);
  const byName = new Map(stubs.map((stub) => [stub.name, stub]));
  const ordered: Declaration[] = [];
  const seen = new Set<Declaration>();
  const visit = (stub: Declaration | undefined): void => {
    if (!stub || seen.has(stub)) return;
    seen.add(stub);
    const words =
      sliceLines(text, { start: stub.docStart, end: stub.lines.end }).match(/[\p{L}\d_$]+/gu) ?? [];
    for (const word of words) visit(byName.get(word));
    ordered.push(stub);
  };
  stubs.forEach(visit);
  return ordered;
}
