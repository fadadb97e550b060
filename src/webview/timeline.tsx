import type { ComponentChildren, VNode } from "preact";
import type { Review } from "../engine/run";
import { useActions } from "./host";
import { Button, Icon, Section } from "./parts";
import type { RunView } from "./protocol";
import { draftName, ORIGINS, seconds } from "./words";

const ICONS = { passed: "pass", failed: "error", untested: "circleLarge", unchecked: "ellipsis" } as const;

/** `children` is the draft that is being written. */
export function Timeline({
  view: { run },
  children,
}: {
  view: RunView;
  children: ComponentChildren;
}): VNode | null {
  const { act } = useActions();
  if (run.iterations.length === 0) return null;
  return (
    <Section title="Timeline">
      {[run.instruction, ...run.feedback].map((words) => words && <blockquote>{words}</blockquote>)}
      <ol class="timeline">
        {run.iterations.map(({ origin, review, then, elapsedMs }, iteration) => (
          <li>
            <VerdictIcon review={review} />
            <div>
              <div class="line">
                <Button kind="link" onClick={() => act({ type: "show", iteration })}>
                  {draftName(iteration)}
                </Button>
                <span class="muted clipped grow">{ORIGINS[origin]}</span>
                <span class="muted">{seconds(elapsedMs)}</span>
              </div>
              <p>{review?.summary}</p>
              {run.lookups
                .filter((step) => step.iteration === iteration)
                .map(({ action, symbol, found }) => (
                  <p class="muted">
                    <Icon name="search" /> Looked up {action} of <code>{symbol}</code>:{" "}
                    {[...new Set(found.map(({ path }) => path))].join(", ") || "nothing found"}
                  </p>
                ))}
              <p class="muted">{then}</p>
            </div>
          </li>
        ))}
      </ol>
      {children}
    </Section>
  );
}

export function VerdictIcon({ review }: { review?: Review }): VNode {
  const verdict = review?.verdict ?? "unchecked";
  return <Icon name={ICONS[verdict]} label={verdict} tone={verdict} />;
}
