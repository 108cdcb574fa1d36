import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { MAX_REQUEST_BYTES } from "../host/wire.js";
export class Refusal extends Error {
    status;
    constructor(status, message) {
        super(message);
        this.status = status;
    }
}
export const isLoopbackHost = (host) => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
/** A name that someone else controls can be pointed at this machine; an address cannot. */
function isOwnHost(header, { host, allowHost }) {
    const name = /^(\[[\da-f:]+\]|[\w.-]+)(?::\d+)?$/i.exec(header)?.[1]?.toLowerCase() ?? "";
    if (isLoopbackHost(name) || allowHost.some((each) => each.toLowerCase() === name))
        return true;
    if (isLoopbackHost(host))
        return false;
    return isIP(name.replace(/^\[|\]$/g, "")) > 0 || [host, hostname()].some((each) => each.toLowerCase() === name);
}
const digest = (text) => createHash("sha256").update(text).digest();
/** Refuses what a web page could have sent, and whoever lacks the token. */
export function admit({ headers, method }, gate) {
    if (headers.origin !== undefined)
        throw new Refusal(403, "A request with an Origin is refused: no web page may drive proofwalk.");
    if (!isOwnHost(headers.host ?? "", gate))
        throw new Refusal(403, "This Host is refused. The server can allow it with --allow-host.");
    const given = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
    if (gate.token && !timingSafeEqual(digest(given), digest(gate.token))) {
        throw new Refusal(401, "The token is missing or wrong. Send the server's PROOFWALK_TOKEN as a Bearer token.");
    }
    if (method === "POST" && !/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "")) {
        throw new Refusal(415, "The content type must be application/json.");
    }
}
export async function readBody(request) {
    const chunks = [];
    let size = 0;
    // The rest of a body that is too large is read and dropped, so that its sender can read the refusal.
    for await (const chunk of request) {
        size += chunk.length;
        if (size <= MAX_REQUEST_BYTES)
            chunks.push(chunk);
        else if (size > 10 * MAX_REQUEST_BYTES)
            break;
    }
    if (size > MAX_REQUEST_BYTES)
        throw new Refusal(413, `The request is over the limit of ${MAX_REQUEST_BYTES / 1e6} MB. Split it.`);
    try {
        return JSON.parse(Buffer.concat(chunks).toString());
    }
    catch {
        throw new Refusal(400, "The request is not JSON.");
    }
}
