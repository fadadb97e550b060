import type { VNode } from "preact";
import type { Run } from "../engine/run";
import { sliceLines } from "../lines";
import { Code } from "./highlight";
import { useActions } from "./host";
import { Button, Icon, Section } from "./parts";
import { count } from "./words";

const list = new Intl.ListFormat("en-GB");

export function Checked({ run, shown }: { run: Run; shown: number }): VNode | null {
  const { decide } = useActions();
  const { review, draft } = run.iterations[shown] ?? {};
  if (!review || !draft) return null;
  const { checked, skipped, environment } = review;
  const { root, trusted } = run.source;
  return (
    <Section title="What was checked">
      <ul class="facts">
        {checked.length > 0 && <Fact icon="check">{`Checked: ${list.format(checked)}.`}</Fact>}
        {skipped.map((reason) => (
          <Fact icon="circle-slash">{reason}</Fact>
        ))}
        {environment && (
          <Fact icon="terminal">
            {[`In your environment: ${environment.summary}`, ...environment.failures].join("\n")}
          </Fact>
        )}
        {!trusted && <Fact icon="shield">In Restricted Mode, none of the project's tools is started.</Fact>}
      </ul>
      {trusted && root && (
        <p class="row">
          <Button icon="play" onClick={() => decide({ kind: "run-in-environment", iteration: shown })}>
            Run in my environment
          </Button>
          <span class="muted">Outside the sandbox, with your privileges.</span>
        </p>
      )}
    </Section>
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
          {count(snippets.length, "snippet")}
          {models.size > 0 && `, to ${list.format(models)}`}
        </span>
      </summary>
      {run.instruction && <blockquote>{run.instruction}</blockquote>}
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

function Fact({ icon, children }: { icon: string; children: string }): VNode {
  return (
    <li>
      <Icon name={icon} />
      <span>{children}</span>
    </li>
  );
}
