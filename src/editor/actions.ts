import type { Action } from "../webview/protocol";
import { accept, finish } from "./accept";
import type { DiffEditor } from "./diff-editor";
import { reveal } from "./documents";
import { mend } from "./mends";
import { clearQueue, type Workbench } from "./refine";
import type { Session } from "./session";

/** Does what the user asked of a run in the panel. */
export async function act(
  workbench: Workbench,
  diffs: DiffEditor,
  session: Session,
  action: Action,
): Promise<void> {
  const { sessions, panel } = workbench;
  switch (action.type) {
    case "decide": {
      const { decision } = action;
      if (decision.kind === "accept") return accept(workbench, session, decision.iteration);
      if (decision.kind === "discard") return finish(workbench, session, "discarded");
      if (decision.kind === "run-in-environment" && !session.run.source.trusted) return;
      return session.advance(decision);
    }
    case "mend":
      if (action.mend === "reveal") return reveal(session.anchor.uri, session.anchor.lines);
      if ((await mend(sessions.backend, action.mend, session.run.settings)) && session.run.fault) {
        await session.advance({ kind: "retry" });
      }
      return;
    case "show":
      return session.show(action.iteration);
    case "stop":
      return session.stop();
    case "open-diff":
      return diffs.open(session, action.iteration);
    case "switch":
      sessions.current = sessions.get(action.to) ?? session;
      return;
    case "unsent":
      session.unsent = action.text;
      return;
    case "base":
      session.base = action.base;
      return panel.refresh();
    case "clear-queue":
      clearQueue(session.queue);
      return panel.refresh();
  }
}
