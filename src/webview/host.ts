import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Decision } from "../engine/run";
import type { Action, ToHost } from "./protocol";

declare function acquireVsCodeApi(): { postMessage(message: ToHost): void };

export const host = acquireVsCodeApi();

/** Every action names the run that was on screen when the user took it. */
export const RunId = createContext("");

export function useActions(): { act(action: Action): void; decide(decision: Decision): void } {
  const runId = useContext(RunId);
  const act = (action: Action): void => host.postMessage({ ...action, runId });
  return { act, decide: (decision) => act({ type: "decide", decision }) };
}
