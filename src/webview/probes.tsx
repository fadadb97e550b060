import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { callText, expectationOf, isCrash } from "../engine/behaviour";
import { behaviourChanges, openQuestion } from "../engine/offer";
import type { Call, Outcome } from "../engine/ports/checks";
import type { Run } from "../engine/run";
import { useActions } from "./host";
import { Button, Icon, Notice, Section, Table } from "./parts";
import { expectationText, outcomeText, readExpectation } from "./words";

const QUESTION = "question";

/** What the draft does on inputs that have no expected value, for the user to confirm or correct. */
export function Probes({ run, shown }: { run: Run; shown: number }): VNode | null {
  const outcomes = run.iterations[shown]?.review?.probes ?? [];
  const rows = (run.probes ?? []).flatMap((call, index) => {
    const outcome = outcomes[index];
    return outcome ? <Probe key={callText(call)} call={call} outcome={outcome} /> : [];
  });
  if (rows.length === 0) return null;
  return (
    <Section title="Is this what you want?">
      <Table columns={["Call", "This draft gives"]}>{rows}</Table>
    </Section>
  );
}

export function Question({ run }: { run: Run }): VNode | null {
  const { decide } = useActions();
  const question = openQuestion(run);
  if (!question) return null;
  const { call, options } = question;
  const buttons = options.map(({ expected }) => (
    <Button onClick={() => decide({ kind: "example", call, expected })}>{expectationText(expected)}</Button>
  ));
  return (
    <div id={QUESTION} tabIndex={-1}>
      <Notice tone="question" buttons={buttons}>
        The drafts disagree. What should <code>{callText(call)}</code> give?
      </Notice>
    </div>
  );
}

/** The question comes last, so that its arrival moves nothing, and so it is often out of sight. */
export function goToQuestion(): void {
  document.getElementById(QUESTION)?.focus();
}

export function BehaviourChanges({ run, shown }: { run: Run; shown: number }): VNode | null {
  const changes = behaviourChanges(run, shown);
  if (changes.length === 0) return null;
  return (
    <Section title="Changes in behaviour">
      <Table columns={["Call", "Your code", "This draft"]}>
        {changes.map(({ call, before, after }) => (
          <tr>
            {[callText(call), outcomeText(before), outcomeText(after)].map((text) => (
              <td>
                <code>{text}</code>
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Probe({ call, outcome }: { call: Call; outcome: Outcome }): VNode {
  const { decide } = useActions();
  const [isCorrecting, setCorrecting] = useState(false);
  const expected = expectationOf(outcome);
  const name = callText(call);
  return (
    <tr>
      <td>
        <code>{name}</code>
      </td>
      <td>
        <div class="line">
          {isCrash(outcome) && <Icon name="warning" label="crash" tone="warning" />}
          <code class="grow">{outcomeText(outcome)}</code>
          {expected && (
            <Button
              kind="icon"
              icon="check"
              label={`Confirm ${name}`}
              hint="Yes: make this an example"
              onClick={() => decide({ kind: "example", call, expected })}
            />
          )}
          {outcome.status !== "unjudged" && (
            <Button
              kind="icon"
              icon="edit"
              label={`Correct ${name}`}
              hint="No: say what it should give"
              onClick={() => setCorrecting(!isCorrecting)}
            />
          )}
        </div>
        {isCorrecting && <Correction call={call} outcome={outcome} close={() => setCorrecting(false)} />}
      </td>
    </tr>
  );
}

function Correction({ call, outcome, close }: { call: Call; outcome: Outcome; close(): void }): VNode {
  const { decide } = useActions();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const send = (): void => {
    const typed = input.current?.value.trim();
    if (!typed) return;
    decide({ kind: "example", call, expected: readExpectation(typed, outcome) });
    close();
  };
  return (
    <div class="line">
      <input
        ref={input}
        class="grow"
        aria-label={`What ${callText(call)} should give`}
        placeholder="A value, or: raises"
        spellcheck={false}
        onKeyDown={({ key, isComposing }) =>
          key === "Escape" ? close() : key === "Enter" && !isComposing && send()
        }
      />
      <Button onClick={send}>Set</Button>
    </div>
  );
}
