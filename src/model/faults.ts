import type { Response } from "undici";
import { z } from "zod";
import type { Server } from "../engine/ports/model";
import { Fault } from "../fault";
import { resolveHost } from "./host";
import { sideNote } from "./side";

/** What a request was about, for the wording of its faults. */
export interface Subject {
  server: Server;
  model?: string;
}

const QUOTE_LIMIT = 300;
const CUT = new Set<unknown>([
  "UND_ERR_SOCKET",
  "UND_ERR_RES_CONTENT_LENGTH_MISMATCH",
  "ECONNRESET",
  "EPIPE",
]);

const ErrorBody = z.union([
  z.object({ error: z.string() }).transform((body) => body.error),
  z.object({ error: z.object({ message: z.string() }) }).transform((body) => body.error.message),
  z.object({ message: z.string() }).transform((body) => body.message),
]);

/** Undefined for a response that a client can read. */
export async function faultOfResponse(response: Response, subject: Subject): Promise<Fault | undefined> {
  const type = response.headers.get("content-type") ?? "";
  if (response.ok) return type.includes("html") ? notAModelServer(subject) : undefined;
  const location = response.headers.get("location");
  if (location !== null) {
    return new Fault(
      "not-a-model-server",
      `${urlOf(subject)} redirects to ${quote(location)}. Redraft follows no redirects: if that is your server, set it as the host.`,
    );
  }
  const said = type.includes("html") ? undefined : messageIn(await response.text());
  return faultOfMessage(said ?? `HTTP ${response.status}`, subject, response.status);
}

/** For a failure before any answer. */
export function faultOfConnection(error: unknown, subject: Subject): Fault {
  const { name, code, message } = rootCause(error);
  if (name === "HTTPParserError") return notAModelServer(subject);
  return CUT.has(code) ? streamBroken(subject) : serverDown(subject, code ?? message);
}

/** For what a client throws as it reads: a cut connection, nonsense, or an error that the server sent. */
export function faultOfStream(error: unknown, subject: Subject): Fault {
  const root = rootCause(error);
  if (CUT.has(root.code)) return streamBroken(subject);
  if (root instanceof SyntaxError || root instanceof TypeError) return notAModelServer(subject);
  return faultOfMessage(root.message, subject);
}

export function streamBroken(subject: Subject): Fault {
  return new Fault(
    "stream-broken",
    `The connection to ${urlOf(subject)} closed before the reply was finished. The server was probably stopped or restarted. Check that it is running, then retry.`,
  );
}

export function notAModelServer(subject: Subject): Fault {
  const kind =
    subject.server.protocol === "ollama" ? "an Ollama server" : "an OpenAI-compatible model server";
  return new Fault(
    "not-a-model-server",
    `${urlOf(subject)} answered, but it is not ${kind}. Check the host, its port and path, and the protocol.`,
  );
}

function serverDown(subject: Subject, reason: string): Fault {
  const { url, isLocal } = resolveHost(subject.server.host, subject.server.protocol);
  const start =
    subject.server.protocol === "ollama" && isLocal
      ? "Ollama is not running there: start it with `ollama serve`, or correct the host."
      : "Check that the server is running and that the host is right.";
  const advice = /CERT|SIGNATURE|SSL/.test(reason)
    ? "Check that the server speaks HTTPS, and name a private certificate authority in NODE_EXTRA_CA_CERTS."
    : start;
  return new Fault("server-down", `Cannot connect to ${url} (${reason}). ${advice}${sideNote(url, isLocal)}`);
}

/** Servers and versions word one cause in many ways, and give it different statuses. */
function faultOfMessage(message: string, subject: Subject, status?: number): Fault {
  const url = urlOf(subject);
  const said = `The server said: ${quote(message)}`;
  if (status === 401 || status === 403 || status === 407) {
    return new Fault("unauthorized", `${url} refused the request. Check the API key. ${said}`);
  }
  if (/context (length|size|window)|(prompt|input) (is )?too long|exceeds.*context/i.test(message)) {
    return new Fault(
      "prompt-too-long",
      "The prompt is too long for the model's context. Select less code, or shorten the instruction.",
    );
  }
  if (
    /out of memory|more (system |gpu )?memory|(failed|unable) to allocate|insufficient memory|signal: killed/i.test(
      message,
    )
  ) {
    return new Fault(
      "out-of-memory",
      `The server ran out of memory for ${subject.model}. Choose a smaller model, or close other programs. ${said}`,
    );
  }
  if (/model.*(not found|does not exist)|file does not exist/i.test(message)) return modelMissing(subject);
  if (status === 429 || status === 503) {
    return new Fault("server-busy", `The server at ${url} is busy. Retry in a moment. ${said}`);
  }
  if (status === 404 || status === 405 || status === 501) return notAModelServer(subject);
  if (status === 502 || status === 504) return serverDown(subject, `its proxy answered HTTP ${status}`);
  return new Fault("server-error", `The server at ${url} failed. Retry, or look at its log. ${said}`);
}

function modelMissing(subject: Subject): Fault {
  const advice =
    subject.server.protocol === "ollama" ? `Run \`ollama pull ${subject.model}\`` : "Load it there";
  return new Fault(
    "model-missing",
    `The model ${subject.model} was not found at ${urlOf(subject)}. ${advice}, or choose another model.`,
  );
}

function messageIn(body: string): string | undefined {
  try {
    return ErrorBody.parse(JSON.parse(body));
  } catch {
    return body.trim() || undefined;
  }
}

function rootCause(error: unknown): NodeJS.ErrnoException {
  if (!(error instanceof Error)) return new Error(String(error));
  return error.cause instanceof Error ? rootCause(error.cause) : error;
}

function urlOf({ server }: Subject): string {
  return resolveHost(server.host, server.protocol).url;
}

function quote(text: string): string {
  return text.slice(0, QUOTE_LIMIT).replace(/\s+/g, " ");
}
