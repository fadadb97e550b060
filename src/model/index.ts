import type { Model, Reply, Server } from "../engine/ports/model";
import { Fault } from "../fault";
import { refuseCloudModel } from "./cloud";
import { exchange } from "./exchange";
import { PROTOCOLS } from "./protocols";
import { readReply } from "./read-reply";

/** `log` gets names, counts and timings, and never a prompt or a reply. */
export function createModel(server: Server, log?: (line: string) => void): Model {
  const complete: Model["complete"] = async (request, signal, onText) => {
    const subject = { server, model: request.model };
    try {
      await refuseCloudModel(server, request.model, signal);
      const reply = await exchange(subject, signal, (connection) =>
        readReply(PROTOCOLS[server.protocol].chat(connection, request), {
          subject,
          exchange: connection,
          maxTokens: request.maxTokens,
          onText,
        }),
      );
      log?.(`${request.model}: ${describe(reply)}`);
      return reply;
    } catch (error) {
      // Only the cause: a server's own message may quote the prompt.
      log?.(`${request.model}: ${error instanceof Fault ? error.cause : "stopped"}`);
      throw error;
    }
  };
  return {
    complete,
    async warm(model, messages, signal) {
      // One token, because a limit of zero means no limit.
      await complete({ model, messages, temperature: 0, seed: 0, maxTokens: 1 }, signal);
    },
  };
}

function describe({ usage, cutOff }: Reply): string {
  const read = usage.promptTokens > 0 ? `read ${usage.promptTokens} tokens, ` : "";
  return `${read}first token after ${usage.firstTokenMs} ms, wrote ${usage.outputTokens} by ${usage.totalMs} ms${cutOff ? ", cut off" : ""}`;
}
