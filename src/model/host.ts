import { unescape } from "node:querystring";
import type { Server } from "../engine/ports/model";
import { Fault } from "../fault";

export interface Host {
  /** Without a trailing slash or a password, so it is fit to show. */
  url: string;
  isLocal: boolean;
}

const DEFAULT_PORT = { ollama: "11434", openai: "8080" };
const LOOPBACK_FOR_ANY: Record<string, string> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

/** Reads a host as people write it. Throws a `Fault` for one that is no address. */
export function resolveHost(host: string, protocol: Server["protocol"]): Host {
  const url = parseHost(host, protocol);
  const path = url.pathname.replace(/\/+$/, "");
  const prefix =
    protocol === "ollama"
      ? path.replace(/\/(api(\/chat|\/generate)?|v1)$/, "")
      : path.replace(/\/chat\/completions$/, "") || "/v1";
  return { url: url.origin + prefix, isLocal: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname) };
}

/** The header for a server's key, or for a name and password in its address. */
export function authorizationOf({ host, protocol, apiKey }: Server): string | undefined {
  if (apiKey?.trim()) return `Bearer ${apiKey.trim()}`;
  const { username, password } = parseHost(host, protocol);
  return username
    ? `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}`
    : undefined;
}

function parseHost(host: string, protocol: Server["protocol"]): URL {
  const written = (host.trim() || (process.env.OLLAMA_HOST ?? "")).trim().replace(/^(["'])(.*)\1$/, "$2");
  const [, scheme, user = "", address = "", path = ""] =
    /^(?:(\w+):\/\/)?([^/]*@)?([^/]*)(.*)$/s.exec(written) ?? [];
  const authority = scheme && !address ? "" : complete(address);
  const url = URL.parse(`${scheme ?? "http"}://${user}${authority}${path}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Fault(
      "bad-input",
      `"${written.replace(user, "")}" is not a server's address. Write it like localhost:11434 or https://gpu.example.com.`,
    );
  }
  url.hostname = LOOPBACK_FOR_ANY[url.hostname] ?? url.hostname;
  // HTTPS, or a whole URL with a path, means a reverse proxy on the web's own ports.
  const isBehindProxy =
    url.protocol === "https:" || (scheme !== undefined && !/^\/(api\/?)?$/.test(url.pathname));
  if (!/:\d+$/.test(authority) && !isBehindProxy) url.port = DEFAULT_PORT[protocol];
  return url;
}

/** Brackets a bare IPv6 address, and gives a lone port its host. */
function complete(address: string): string {
  if (/^[^[]*:.*:/.test(address)) return `[${address}]`;
  return /^:?\d*$/.test(address) ? `127.0.0.1${address.replace(/^(?=\d)/, ":")}` : address;
}
