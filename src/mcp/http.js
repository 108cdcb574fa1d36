import { createServer } from "node:http";
import { codeOf, messageOf, ProofwalkError, usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { admit, isLoopbackHost, Refusal, readBody } from "./gate.js";
import { HttpClients } from "./http-clients.js";
import { RELAY_PATH } from "./relay/messages.js";
import { RelayServer } from "./relay/server.js";
const SHORTEST_TOKEN = 16;
function refuse(response, error) {
    if (response.headersSent)
        return void response.destroy();
    const status = error instanceof Refusal ? error.status : 500;
    response.writeHead(status, {
        "content-type": "application/json",
        ...(status === 401 && { "www-authenticate": "Bearer" }),
    });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message: messageOf(error) } }));
}
/** Serves MCP at /mcp, and relayed commands beside it. */
export async function listen(serving, gate) {
    const { host, port, token = "" } = gate;
    if (!isLoopbackHost(host) && token.length < SHORTEST_TOKEN) {
        throw usageError(`Listening on ${oneLine(host)} needs a token. Set PROOFWALK_TOKEN to ${SHORTEST_TOKEN} or more random characters.`);
    }
    const clients = new HttpClients(serving);
    const relay = new RelayServer(serving);
    async function route(request, response) {
        admit(request, gate);
        const path = request.url?.replace(/\/?(\?.*)?$/, "");
        const body = request.method === "POST" ? await readBody(request) : undefined;
        if (path === "/mcp" || path === "")
            return clients.handle(request, response, body);
        if (path === RELAY_PATH && request.method === "POST")
            return relay.handle(body, response);
        throw new Refusal(404, "There is nothing here. MCP is at /mcp.");
    }
    const server = createServer((request, response) => route(request, response).catch((error) => refuse(response, error)));
    await new Promise((ready, failed) => server.once("error", failed).listen(port, host, ready)).catch((error) => {
        const cause = codeOf(error) === "EADDRINUSE" ? "the port is taken. Choose another, or 0 for a free one" : messageOf(error);
        throw new ProofwalkError(`Cannot listen on ${oneLine(host)}:${port}: ${cause}.`);
    });
    return {
        url: `http://${host.includes(":") ? `[${host}]` : host}:${server.address().port}/mcp`,
        async close() {
            server.close();
            server.closeAllConnections();
            await Promise.all([clients.close(), relay.close()]);
        },
    };
}
