import type { VNode } from "preact";
import type { Run } from "../engine/run";
import { sliceLines } from "../lines";
import { counted } from "../plural";
import { Code } from "./highlight";
import { useActions } from "./host";
import { Button } from "./parts";
import { VerdictIcon } from "./timeline";

const listed = (items: Iterable<string>): string => new Intl.ListFormat("en-GB").format(items);

/** The verdict, and what it does and does not rest on. */
export function Checked({ run, shown }: { run: Run; shown: number }): VNode {
  const { decide } = useActions();
  const { review, draft } = run.iterations[shown] ?? {};
  const { checked = [], skipped = [], environment, score } = review ?? {};
  const { root, trusted } = run.source;
  const facts = [
    checked.length > 0 && `Checked: ${listed(checked)}.`,
    score !== undefined && `The model's opinion: ${score} of 100.`,
    ...skipped,
  ];
  return (
    <section class="verdict" aria-label="What was checked">
      <VerdictIcon review={review} />
      <div>
        <strong role="status">{review?.summary ?? "Not checked yet"}</strong>
        <p class="muted">{facts.filter(Boolean).join(" ")}</p>
        {!draft && review?.findings.map(({ message }) => <p>{message}</p>)}
        {environment && (
          <p>{[`In your environment: ${environment.summary}`, ...environment.failures].join("\n")}</p>
        )}
        {!trusted && <p class="muted">In Restricted Mode, none of the project's tools is started.</p>}
        {draft && trusted && root && (
          <p>
            <Button kind="link" onClick={() => decide({ kind: "run-in-environment", iteration: shown })}>
              Run in my environment
            </Button>{" "}
            <span class="muted">(outside the sandbox, with your privileges)</span>
          </p>
        )}
      </div>
    </section>
  );
}

export function Sent({ run }: { run: Run }): VNode {
  const { source, target, settings } = run;
  const selection = { path: "", label: "your selection", text: sliceLines(source.text, target.lines) };
  const snippets = [selection, ...run.context, ...run.lookups.flatMap(({ found }) => found)];
  const models = new Set([settings.model, settings.reviewerModel].filter(Boolean));
  return (
    <details class="sent">
      <summary>
        What was sent{" "}
        <span class="muted">
          {counted(snippets.length, "snippet")}
          {models.size > 0 && `, to ${listed(models)}`}
        </span>
      </summary>

      {snippets.map(({ path, label, text }) => (
        <figure>
          <figcaption>
            {label} <span class="muted">{path}</span>
          </figcaption>
          <Code text={text} language={source.language} />
        </figure>
      ))}
    </details>
  );
}
