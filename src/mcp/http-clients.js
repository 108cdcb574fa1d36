import { randomUUID } from "node:crypto";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { isInitializeRequest } from "@modelcontextprotocol/sdk/types.js";
import { idleMs } from "../commands/session/holder.js";
import { Refusal } from "./gate.js";
import { createServer } from "./server.js";
/** A client whose stream broke off has this long to come back before it counts as dead. */
const RECONNECT_MS = 4000;
const MAX_CLIENTS = 64;
/** The MCP clients of one HTTP server. Each has its own targets, which are closed when it leaves, dies or idles. */
export class HttpClients {
    serving;
    byId = new Map();
    constructor(serving) {
        this.serving = serving;
    }
    async welcome() {
        if (this.byId.size >= MAX_CLIENTS)
            throw new Refusal(503, `${MAX_CLIENTS} clients are connected already. Close one.`);
        const id = randomUUID();
        const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
        const { server, closed } = createServer(this.serving);
        const client = { transport, closed, openRequests: 0 };
        this.byId.set(id, client);
        closed.then(() => {
            clearTimeout(client.timer);
            this.byId.delete(id);
        });
        await server.connect(transport);
        return client;
    }
    async handle(request, response, body) {
        const id = request.headers["mcp-session-id"];
        if (!id && !isInitializeRequest(body))
            throw new Refusal(400, "Send initialize first, and then its Mcp-Session-Id.");
        const client = id ? this.byId.get(String(id)) : await this.welcome();
        if (!client)
            throw new Refusal(404, "That MCP session has ended. Send initialize again.");
        clearTimeout(client.timer);
        client.openRequests++;
        response.once("close", () => {
            if (--client.openRequests > 0)
                return;
            const alive = response.writableEnded && client.transport.sessionId;
            client.timer = setTimeout(() => client.transport.close(), alive ? idleMs() : RECONNECT_MS).unref();
        });
        await client.transport.handleRequest(request, response, body);
    }
    async close() {
        await Promise.all([...this.byId.values()].map(({ transport, closed }) => transport.close().then(() => closed)));
    }
}
