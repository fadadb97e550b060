import { draftOf } from "./edit/read-reply";
import { siteOf } from "./edit/site";
import type { Draft, Run } from "./run";

const ABOUT_LAYOUT = /format|indent|wrap|spac|layout|align|style|blank line/i;

/** Notes the code that the user's latest words are about, so that a draft which hands it back is not the end. */
export async function withCodeToChange(run: Run, draft?: Draft): Promise<Run> {
  const words = run.feedback.at(-1) ?? run.instruction;
  if (words === "" || ABOUT_LAYOUT.test(words)) return { ...run, unchanged: undefined };
  const site = await siteOf(run);
  return { ...run, unchanged: (draft ?? draftOf(site, { code: site.code, imports: [] })).fingerprint };
}
