import type { VNode } from "preact";
import { callText, expectationOf } from "../engine/behaviour";
import { suspectExamples } from "../engine/offer";
import type { Example } from "../engine/ports/checks";
import type { Run } from "../engine/run";
import { useActions } from "./host";
import type { IconName } from "./icons";
import { Button, Icon, Notice, Section, Table } from "./parts";
import { expectationText, outcomeText } from "./words";

const SOURCES: Partial<Record<Example["origin"], string>> = {
  confirmed: "confirmed by you",
  test: "from the project's tests",
};

export function Examples({ run, shown = -1 }: { run: Run; shown?: number }): VNode | null {
  const { decide } = useActions();
  const { examples, unreadExamples } = run;
  if (examples.length + unreadExamples.length === 0) return null;
  const { review, draft } = run.iterations[shown] ?? {};
  const canDocument = draft && examples.some(({ origin }) => origin === "confirmed");
  const tools = canDocument && (
    <Button
      kind="link"
      hint="Make a draft whose doc comment holds the examples that you confirmed"
      onClick={() => decide({ kind: "document-examples", iteration: shown })}
    >
      Add to Doc Comment
    </Button>
  );
  return (
    <Section title="Examples" tools={tools}>
      {examples.length > 0 && (
        <Table columns={["Call", "Expected", "Actual"]}>
          {examples.map((example, index) => {
            const { outcome, holds } = review?.examples[index] ?? {};
            const [icon, label]: [IconName, string] = holds
              ? ["check", "passed"]
              : holds === false
                ? ["close", "failed"]
                : ["dash", "not run"];
            return (
              <tr>
                <td>
                  <div class="line">
                    <Icon name={icon} label={label} tone={holds === undefined ? "muted" : label} />
                    <div>
                      <code>{callText(example)}</code>
                      <p class="muted">{SOURCES[example.origin]}</p>
                    </div>
                  </div>
                </td>
                <td>
                  <code>{expectationText(example.expected)}</code>
                </td>
                <td>{outcome && <code>{outcomeText(outcome)}</code>}</td>
              </tr>
            );
          })}
        </Table>
      )}
      <Suspects run={run} />
      {unreadExamples.map((line) => (
        <Notice tone="warning">
          This looks like an example, but could not be read, so it was not run: <code>{line}</code>
        </Notice>
      ))}
    </Section>
  );
}

function Suspects({ run }: { run: Run }): VNode {
  const { decide } = useActions();
  const notices = suspectExamples(run).map(({ example, outcome }) => {
    const [call, expected] = [run.examples[example], expectationOf(outcome)];
    if (!call || !expected) return null;
    const buttons = [
      <Button onClick={() => decide({ kind: "example", call, expected })}>The Drafts Are Right</Button>,
      <Button onClick={() => decide({ kind: "drop-example", example })}>Ignore the Example</Button>,
    ];
    return (
      <Notice tone="question" buttons={buttons}>
        Different drafts all give <code>{outcomeText(outcome)}</code> for <code>{callText(call)}</code>. The
        example, which expects <code>{expectationText(call.expected)}</code>, may be the mistake.
      </Notice>
    );
  });
  return <>{notices}</>;
}
