import { tokensOf } from "../../languages/tokens";
import { syntaxOf } from "../edit/site";
import { reviewedDrafts } from "../offer";
import type { Draft, Review, Run } from "../run";

/**
 * The review of an earlier draft with the same tokens, with its findings moved to this draft's lines. The run
 * is the cache: its drafts share one context, and a change of examples makes every review in it stale.
 */
export async function cachedReview(run: Run, draft: Draft): Promise<Review | undefined> {
  const twin = reviewedDrafts(run).find(
    (one) =>
      one.draft.fingerprint === draft.fingerprint &&
      !one.review.stale &&
      // Layout may be the very cause of a syntax error.
      (one.review.failure !== "syntax" || one.draft.code === draft.code),
  );
  if (!twin) return undefined;
  const syntax = await syntaxOf(run.source);
  const [theirs = [], ours = []] = syntax
    ? [tokensOf(syntax, twin.draft.code), tokensOf(syntax, draft.code)]
    : [];
  const moved = (line: number): number =>
    (ours[theirs.findIndex((token) => token.line >= line - 1)]?.line ?? line - 1) + 1;
  const findings = twin.review.findings.map((finding) => ({ ...finding, line: moved(finding.line) }));
  return { ...twin.review, findings, sameAs: twin.index };
}
