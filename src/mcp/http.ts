import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf, ProofwalkError, usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { type AccessRules, checkAccess, HttpError, isLoopbackHost, readBody } from "./http-access.js";
import { HttpClients } from "./http-clients.js";
import { RELAY_PATH } from "./relay/messages.js";
import { RelayServer } from "./relay/server.js";
import type { ServerContext } from "./server.js";

/** A shorter token could be guessed over the network. */
const MIN_TOKEN_CHARS = 16;
/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000;

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const status = error instanceof HttpError ? error.status : 500;
  response.writeHead(status, {
    "content-type": "application/json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message: messageOf(error) } }));
}

/** Serves MCP at /mcp, and relayed commands beside it. */
export async function listen(
  context: ServerContext,
  rules: AccessRules & { port: number },
): Promise<{ url: string; close(): Promise<void> }> {
  const { host, port, token = "" } = rules;
  if (!isLoopbackHost(host) && token.length < MIN_TOKEN_CHARS) {
    throw usageError(
      `Listening on ${oneLine(host)} needs a token. Set PROOFWALK_TOKEN to ${MIN_TOKEN_CHARS} or more random characters.`,
    );
  }
  const clients = new HttpClients(context);
  const relay = new RelayServer(context);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkAccess(request, rules);
    const path = request.url?.replace(/\/?(\?.*)?$/, "");
    const body = request.method === "POST" ? await readBody(request) : undefined;
    if (path === "/mcp" || path === "") return clients.handle(request, response, body);
    if (path === RELAY_PATH && request.method === "POST") return relay.handle(body, response);
    throw new HttpError(404, "There is nothing here. MCP is at /mcp.");
  }

  const server = createServer((request, response) =>
    route(request, response).catch((error) => refuse(response, error)),
  );
  await once(server.listen(port, host), "listening").catch((error) => {
    const cause =
      codeOf(error) === "EADDRINUSE" ? "the port is taken. Choose another, or 0 for a free one" : messageOf(error);
    throw new ProofwalkError(`Cannot listen on ${oneLine(host)}:${port}: ${cause}.`);
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all([clients.close(), relay.close()]);
    },
  };
}
