import {
  Annotation,
  END,
  interrupt,
  type LangGraphRunnableConfig,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { Activity } from "./api";
import { applyDecision } from "./nodes/decide";
import { generate, improve } from "./nodes/draft";
import { runInEnvironment } from "./nodes/environment";
import { lookUp, plan } from "./nodes/plan";
import { review } from "./nodes/review";
import type { Decision, Run, Step } from "./run";
import type { Node, Services } from "./step";

const State = Annotation.Root({ run: Annotation<Run> });
type State = typeof State.State;

/** What the graph streams. */
export type Update = State | { activity: Activity };

/** Each node leaves its successor in `run.next`, so a new thread can take up any stored run. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- LangGraph infers it from the chain.
export function buildGraph(services: Services) {
  const node =
    (work: Node) =>
    async ({ run }: State, { signal, writer }: LangGraphRunnableConfig): Promise<State> => ({
      run: await work(run, {
        ...services,
        signal: signal ?? new AbortController().signal,
        report: (activity) => writer?.({ activity }),
        publish: (partial) => writer?.({ run: partial }),
      }),
    });
  const decide: Node = (run, context) => applyDecision(run, interrupt<string, Decision>("decide"), context);

  return new StateGraph(State)
    .addNode("generate", node(generate))
    .addNode("review", node(review))
    .addNode("improve", node(improve))
    .addNode("plan", node(plan))
    .addNode("lookup", node(lookUp))
    .addNode("environment", node(runInEnvironment))
    .addNode("decide", node(decide))
    .addConditionalEdges(START, follow, ["generate", "decide"])
    .addEdge("generate", "review")
    .addEdge("improve", "review")
    .addConditionalEdges("review", follow, ["generate", "improve", "plan", "decide"])
    .addConditionalEdges("plan", follow, ["lookup", "improve"])
    .addEdge("lookup", "plan")
    .addConditionalEdges("environment", follow, ["improve", "review"])
    .addConditionalEdges("decide", follow, [
      "generate",
      "review",
      "improve",
      "plan",
      "environment",
      "decide",
      END,
    ])
    .compile({ checkpointer: new MemorySaver() });
}

function follow({ run }: State): Step["node"] | typeof END {
  if (run.status === "running") return run.next.node;
  return run.status === "waiting" ? "decide" : END;
}
