import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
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
import type { Snapshot } from "./protocol";
import { Timeline } from "./timeline";

export function App({ snapshot, activity }: { snapshot: Snapshot; activity?: Activity }): VNode {
  const { current } = snapshot;
  // Tokens come many times a second, and a long diff should not be drawn again for each.
  const changes = useMemo(() => {
    const { run, shown = -1 } = current ?? {};
    const draft = run?.iterations[shown]?.draft;
    return current && draft && <Changes view={current} shown={shown} draft={draft} />;
  }, [current, window.hljs]);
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
          {shown !== undefined && <Checked run={run} shown={shown} />}
          {changes}
          {shown === undefined && streaming && <Section title="Writing">{streaming}</Section>}
          <Examples run={run} shown={shown} />
          {shown !== undefined && (
            <>
              <BehaviourChanges run={run} shown={shown} />
              <Probes run={run} shown={shown} />
              <Question run={run} />
            </>
          )}
        </div>
        <div class="column">
          <Timeline view={current}>{shown !== undefined && streaming}</Timeline>
          <Sent run={run} />
        </div>
      </main>
      {shown !== undefined && <Feedback view={current} shown={shown} />}
    </RunId.Provider>
  );
}
