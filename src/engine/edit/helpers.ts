import { localNames } from "../../languages/tokens";
import { reindent } from "./indent";
import { codeOf, type Found, isSound, peersIn, type Reading } from "./reading";
import { classAt, namesOutside, type ParsedSite } from "./site";

/** The new declarations that `roots` need, in the reply's order. Demos and restated neighbours fall away. */
export function helpersOf(site: ParsedSite, roots: Found[], readings: Reading[]): Found[] {
  const taken = namesOutside(site);
  for (const root of roots) taken.add(root.declaration.name);
  const offered = readings.flatMap((reading) =>
    peersIn(site, reading)
      .filter((declaration) => isSound(reading, declaration))
      .map((declaration) => ({ reading, declaration })),
  );
  const needed = new Set<Found>();
  const visit = (user: Found): void => {
    for (const helper of offered) {
      const { name } = helper.declaration;
      if (taken.has(name) || !user.declaration.uses.has(name) || isLocal(site, name, user)) continue;
      taken.add(name);
      needed.add(helper);
      visit(helper);
    }
  };
  for (const root of roots) visit(root);
  return offered.filter((helper) => needed.has(helper));
}

/** A method's free helper goes inside its body: beside it, in the class, it would be out of scope. */
export function goesInside(site: ParsedSite, { declaration }: Found, user: string): boolean {
  if (site.syntax.language.helpers !== "nested" || !classAt(site)) return false;
  return !user.includes(`.${declaration.name}`) && !user.includes(`::${declaration.name}`);
}

/** The code with its helpers beside it. */
export function withHelpers(site: ParsedSite, code: string, helpers: Found[]): string {
  const { language } = site.syntax;
  const pieces = helpers.map(({ reading, declaration }) => reindent(codeOf(reading, declaration), site));
  const gap = language.blocks === "indentation" && site.indent === "" ? "\n\n\n" : "\n\n";
  return (language.helpers === "before" ? [...pieces, code] : [code, ...pieces]).join(gap);
}

/** A demo's `result = f(3)` is no helper of a function that has a `result` of its own. */
function isLocal(site: ParsedSite, name: string, { reading, declaration }: Found): boolean {
  return localNames(site.syntax, codeOf(reading, declaration, false)).has(name);
}
