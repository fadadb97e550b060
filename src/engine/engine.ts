import { randomUUID } from "node:crypto";
import { Command } from "@langchain/langgraph";
import { Fault, reportOf } from "../fault";
import type { Engine, Listener } from "./api";
import { siteOf } from "./edit/site";
import { buildGraph, type Update } from "./graph";
import { listStubs, locate, openRun, place } from "./open";
import type { Model, Server } from "./ports/model";
import { briefOnly } from "./prompts/requests";
import type { Decision, Run } from "./run";
import type { Services } from "./step";

export interface Ports extends Omit<Services, "model"> {
  modelFor(server: Server): Model;
}

interface Flight {
  controller: AbortController;
  latest: Promise<Run>;
}

/** Draft, review, and a plan and a look-up for each of its steps, with room to spare. */
const STEPS_PER_ITERATION = 16;
const STOPPED = new Error("Stopped.");
const SUPERSEDED = new Error("Superseded by a decision.");

export function createEngine(
  { modelFor, project, checks }: Ports,
  listener: Listener,
): Engine & { stopAll(): void } {
  const flights = new Map<string, Flight>();
  let warming = new AbortController();
  const servicesFor = (server: Server): Services => ({ model: modelFor(server), project, checks });

  /** Drives one thread of the graph, from a run to its next interrupt. */
  async function drive(
    from: Run,
    server: Server,
    decision: Decision | undefined,
    signal: AbortSignal,
  ): Promise<Run> {
    let run = from;
    const publish = (next: Run): Run => (listener.onRun(next), (run = next));
    try {
      const graph = buildGraph(servicesFor(server));
      const { maxIterations } = (decision?.kind === "retry" && decision.settings) || run.settings;
      const thread = {
        configurable: { thread_id: randomUUID() },
        recursionLimit: (maxIterations + 1) * STEPS_PER_ITERATION,
      };
      const resumed =
        decision ??
        (run.status === "running" && run.next.node !== "generate" ? { kind: "retry" } : undefined);
      if (resumed) await graph.invoke({ run: { ...run, status: "waiting" } }, thread);
      const input = resumed ? new Command<Decision, never, never>({ resume: resumed }) : { run };
      for await (const [mode, chunk] of await graph.stream(input, {
        ...thread,
        signal,
        streamMode: ["updates", "custom"],
      })) {
        const update = (mode === "custom" ? chunk : Object.values(chunk)[0]) as Update;
        if ("activity" in update) listener.onActivity(run.id, update.activity);
        else if ("run" in update) publish(update.run);
      }
      return run;
    } catch (error) {
      if (signal.reason === SUPERSEDED) return run;
      const halted: Run =
        run.status === "running" ? { ...run, status: "waiting", stopReason: "stopped" } : run;
      if (signal.aborted) return publish(halted);
      if (run === from && decision && error instanceof Fault && error.cause === "bad-input") {
        publish(halted);
        throw error;
      }
      return publish({ ...run, status: "waiting", stopReason: "fault", fault: reportOf(error) });
    }
  }

  return {
    locate,
    listStubs,
    place,
    open: (request) => openRun(request, project, checks),

    async warm(request, server) {
      warming.abort();
      const { signal } = (warming = new AbortController());
      try {
        const run = await openRun(request, project, checks);
        checks.warm(run.source);
        await modelFor(server).warm(run.settings.model, briefOnly(run, await siteOf(run)), signal);
      } catch {
        // The run itself will meet the same fault, and report it.
      }
    },

    async advance(run, server, decision) {
      const earlier = flights.get(run.id);
      earlier?.controller.abort(SUPERSEDED);
      const controller = new AbortController();
      const start = earlier?.latest ?? Promise.resolve(run);
      const done = start.then((latest) => drive(latest, server, decision, controller.signal));
      const flight = { controller, latest: done.catch(() => start) };
      flights.set(run.id, flight);
      try {
        return await done;
      } finally {
        if (flights.get(run.id) === flight) flights.delete(run.id);
      }
    },

    async stop(runId) {
      warming.abort();
      flights.get(runId)?.controller.abort(STOPPED);
    },

    stopAll() {
      warming.abort();
      for (const { controller } of flights.values()) controller.abort(STOPPED);
    },

    async workflow() {
      const drawn = await buildGraph(servicesFor({ host: "", protocol: "ollama" })).getGraphAsync();
      const name = (id: string): string => id.replaceAll("__", "");
      const text = [...new Set(drawn.edges.map(({ source }) => source))].map((source) => {
        const targets = drawn.edges
          .filter((edge) => edge.source === source)
          .map(({ target }) => name(target));
        return `${name(source)} -> ${targets.join(" | ")}`;
      });
      return { mermaid: drawn.drawMermaid({ withStyles: false }), text: text.join("\n") };
    },
  };
}
