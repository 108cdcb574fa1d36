import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { isInitializeRequest } from "@modelcontextprotocol/sdk/types.js";
import { idleMs } from "../commands/session/pool.js";
import { HttpError } from "./http-access.js";
import { createServer, type ServerContext } from "./server.js";

/** A client whose stream broke off has this long to come back before it counts as dead. */
const RECONNECT_MS = 4000;
/** Each client may hold a browser open. */
const MAX_CLIENTS = 64;

interface Client {
  transport: StreamableHTTPServerTransport;
  closed: Promise<void>;
  openRequests: number;
  timer?: NodeJS.Timeout;
}

/** The MCP clients of one HTTP server. Each has its own targets, which are closed when it leaves, dies or idles. */
export class HttpClients {
  private readonly byId = new Map<string, Client>();

  constructor(private readonly context: ServerContext) {}

  private async addClient(): Promise<Client> {
    if (this.byId.size >= MAX_CLIENTS)
      throw new HttpError(503, `${MAX_CLIENTS} clients are connected already. Close one.`);
    const id = randomUUID();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const { server, closed } = createServer(this.context);
    const client: Client = { transport, closed, openRequests: 0 };
    this.byId.set(id, client);
    closed.then(() => {
      clearTimeout(client.timer);
      this.byId.delete(id);
    });
    await server.connect(transport);
    return client;
  }

  async handle(request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void> {
    const id = request.headers["mcp-session-id"];
    if (!id && !isInitializeRequest(body))
      throw new HttpError(400, "Send initialize first, and then its Mcp-Session-Id.");
    const client = id ? this.byId.get(String(id)) : await this.addClient();
    if (!client) throw new HttpError(404, "That MCP session has ended. Send initialize again.");
    clearTimeout(client.timer);
    client.openRequests++;
    response.once("close", () => {
      if (--client.openRequests > 0) return;
      const alive = response.writableEnded && client.transport.sessionId;
      client.timer = setTimeout(() => client.transport.close(), alive ? idleMs() : RECONNECT_MS).unref();
    });
    await client.transport.handleRequest(request, response, body);
  }

  async close(): Promise<void> {
    await Promise.all([...this.byId.values()].map(({ transport, closed }) => transport.close().then(() => closed)));
  }
}
