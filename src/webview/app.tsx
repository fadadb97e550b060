import type { VNode } from "preact";
import type { Activity } from "../engine/api";
import { Checked, Sent } from "./details";
import { Changes } from "./diff";
import { Examples } from "./examples";
import { Feedback } from "./feedback";
import { Header } from "./header";
import { Code } from "./highlight";
import { RunId } from "./host";
import { Notices } from "./notices";
import { Section, Spinner } from "./parts";
import { BehaviourChanges, Probes, Question } from "./probes";
import type { RunView, Snapshot } from "./protocol";
import { Timeline, VerdictIcon } from "./timeline";

export function App({ snapshot, activity }: { snapshot: Snapshot; activity?: Activity }): VNode {
  const { current } = snapshot;
  if (!current) {
    return (
      <main>
        <p class="row muted" role="status">
          <Spinner /> Reading the selection…
        </p>
      </main>
    );
  }
  const { run, shown } = current;
  const streaming = activity?.text && <Code text={activity.text} language={run.source.language} />;
  return (
    <RunId.Provider value={run.id} key={run.id}>
      <Header view={current} open={snapshot.open} activity={activity} />
      <main>
        <div class="column">
          <Notices view={current} remoteHost={snapshot.remoteHost} />
          {shown !== undefined && <Draft view={current} shown={shown} />}
          {shown === undefined && streaming && <Section title="Writing">{streaming}</Section>}
          <Examples run={run} shown={shown} />
          {shown !== undefined && (
            <>
              <BehaviourChanges run={run} shown={shown} />
              <Probes run={run} shown={shown} />
              <Question run={run} />
              <Feedback view={current} shown={shown} />
            </>
          )}
        </div>
        <div class="column">
          {shown !== undefined && <Checked run={run} shown={shown} />}
          <Timeline view={current}>{shown !== undefined && streaming}</Timeline>
          <Sent run={run} />
        </div>
      </main>
    </RunId.Provider>
  );
}

function Draft({ view, shown }: { view: RunView; shown: number }): VNode {
  const { draft, review } = view.run.iterations[shown] ?? {};
  return (
    <>
      <p class="verdict" role="status">
        <VerdictIcon review={review} />
        <strong>{review?.summary ?? "Not checked yet"}</strong>
        {review?.score !== undefined && <span class="muted">Model's score: {review.score}</span>}
      </p>
      {draft ? (
        <Changes view={view} shown={shown} draft={draft} />
      ) : (
        review?.findings.map(({ message }) => <p>{message}</p>)
      )}
    </>
  );
}
