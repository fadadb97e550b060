import type { VNode } from "preact";
import type { Activity } from "../engine/api";
import { bestIteration, openQuestion } from "../engine/offer";
import type { Run, StopReason } from "../engine/run";
import { useActions } from "./host";
import { Button, Spinner } from "./parts";
import { goToQuestion } from "./probes";
import type { RunView, Snapshot } from "./protocol";
import { VerdictIcon } from "./timeline";
import { draftName } from "./words";

const STOPS: Record<StopReason, string> = {
  good: "Ready for you",
  "nothing-to-ask": "Ready for you",
  cap: "Stopped at the limit of drafts",
  "no-progress": "Stopped, because nothing better came",
  conflict: "Waiting for your answer",
  stopped: "Stopped",
  fault: "Stopped by an error",
};

const STEPS: Record<Activity["node"], string> = {
  generate: "Generate",
  review: "Review",
  improve: "Improve",
  plan: "Plan",
  lookup: "Look up",
  environment: "Run",
};

interface Props {
  view: RunView;
  open: Snapshot["open"];
  activity?: Activity;
}

/** Its rows keep their height whatever happens, so that nothing below moves under the pointer. */
export function Header({ view, open, activity }: Props): VNode {
  const { act, decide } = useActions();
  const { run, shown = -1 } = view;
  const { draft, review } = run.iterations[shown] ?? {};
  const best = bestIteration(run);
  return (
    <header>
      <div class="line">
        <h1>{view.title}</h1>
        <span class="muted clipped grow">{view.place}</span>
        {open.length > 1 && <RunPicker open={open} current={run.id} />}
      </div>
      <div class="line">
        <Button
          kind={review?.verdict === "failed" ? "secondary" : "primary"}
          disabled={!draft}
          hint={draft && `Write ${draftName(shown)} to the file`}
          onClick={() => decide({ kind: "accept", iteration: shown })}
        >
          Accept
        </Button>
        <Button
          disabled={!draft}
          hint="Open in the diff editor, where the draft can be edited"
          onClick={() => act({ type: "open-diff", iteration: shown })}
        >
          Diff
        </Button>
        <Button onClick={() => decide({ kind: "discard" })}>Discard</Button>
        <span class="grow" />
        <Carry run={run} />
      </div>
      <div class="line muted">
        <span class="line grow" role="status">
          {run.status === "running" && <Spinner />}
          {activity && <span class="badge">{STEPS[activity.node]}</span>}
          <span class="clipped">
            {run.status === "running" ? (activity?.label ?? "Starting") : STOPS[run.stopReason ?? "good"]}
          </span>
        </span>
        <span aria-live="polite">
          {best !== undefined && best !== shown ? (
            <Button
              kind={review?.verdict === "failed" ? "primary" : "link"}
              icon="arrowRight"
              onClick={() => act({ type: "show", iteration: best })}
            >
              Best so far: {draftName(best)}
            </Button>
          ) : (
            openQuestion(run) && (
              <Button kind="link" icon="question" onClick={goToQuestion}>
                One question
              </Button>
            )
          )}
        </span>
      </div>
      <nav class="drafts" aria-label="Drafts">
        {run.iterations.map(({ review }, iteration) => (
          <button
            type="button"
            aria-pressed={iteration === shown}
            onClick={() => act({ type: "show", iteration })}
          >
            <VerdictIcon review={review} />
            {draftName(iteration)}
          </button>
        ))}
      </nav>
    </header>
  );
}

function Carry({ run }: { run: Run }): VNode | null {
  const { act, decide } = useActions();
  if (run.status === "running") return <Button onClick={() => act({ type: "stop" })}>Stop</Button>;
  if (run.fault) return null;
  return (
    <Button onClick={() => decide({ kind: "retry" })}>
      {run.stopReason === "stopped" ? "Continue" : "Try Again"}
    </Button>
  );
}

function RunPicker({ open, current }: { open: Snapshot["open"]; current: string }): VNode {
  const { act } = useActions();
  return (
    <select
      aria-label="Run"
      value={current}
      onChange={(event) => act({ type: "switch", to: event.currentTarget.value })}
    >
      {open.map(({ id, title }) => (
        <option value={id}>{title}</option>
      ))}
    </select>
  );
}
