import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** Any web server, on a free loopback port. It counts connections, so it can also prove that none came. */
export async function startListener(answer: RequestListener = (_, response) => response.end()) {
  const seen = { connections: 0, requests: [] as IncomingMessage[] };
  const server = createServer(answer)
    .on("connection", () => seen.connections++)
    .on("request", (request) => seen.requests.push(request));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return Object.assign(seen, {
    url: `http://127.0.0.1:${port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
