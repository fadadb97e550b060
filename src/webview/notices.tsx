import type { VNode } from "preact";
import { callText } from "../engine/behaviour";
import { counted } from "../plural";
import { useActions } from "./host";
import { Button, Notice } from "./parts";
import type { RunView } from "./protocol";
import { expectationText } from "./words";

export function Notices({ view, remoteHost }: { view: RunView; remoteHost?: string }): VNode {
  const { act, decide } = useActions();
  const { fault, conflict, examples } = view.run;
  const contradicted = conflict && examples[conflict.example];
  const mends = view.mends.map(({ action, label }, index) => (
    <Button
      kind={index === 0 && action !== "log" ? "primary" : "secondary"}
      onClick={() => act({ type: "mend", mend: action })}
    >
      {label}
    </Button>
  ));
  return (
    <>
      {fault && (
        <Notice
          tone="error"
          buttons={[mends, <Button onClick={() => decide({ kind: "retry" })}>Retry</Button>]}
        >
          {fault.message}
        </Notice>
      )}
      {contradicted && (
        <Notice
          tone="question"
          buttons={[
            <Button onClick={() => decide({ kind: "drop-example", example: conflict.example })}>
              Follow My Feedback
            </Button>,
            <Button onClick={() => decide({ kind: "drop-feedback" })}>Keep the Example</Button>,
          ]}
        >
          Your feedback, <q>{conflict.feedback}</q>, goes against the example{" "}
          <code>{callText(contradicted)}</code> → <code>{expectationText(contradicted.expected)}</code>. Which
          should hold?
        </Notice>
      )}
      {view.targetEdited && (
        <Notice tone="warning">
          The selected code has changed. Accept will ask first, and overwrites none of it.
        </Notice>
      )}
      {remoteHost && (
        <Notice tone="info">
          Your code goes to <code>{remoteHost}</code>, which is not this machine.
        </Notice>
      )}
      {view.queued > 0 && (
        <p class="row muted">
          {counted(view.queued, "more stub")} after this one.
          <Button kind="link" onClick={() => act({ type: "clear-queue" })}>
            Cancel the Rest
          </Button>
        </p>
      )}
    </>
  );
}
