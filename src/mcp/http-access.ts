// The checks that every HTTP request passes before it is served.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { finished } from "node:stream/promises";
import getRawBody from "raw-body";
import { MAX_REQUEST_BYTES, TOO_LARGE } from "../host/protocol.js";
import { isSameToken } from "../host/token.js";

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface AccessRules {
  /** The address that is listened on. */
  host: string;
  allowHost: readonly string[];
  token?: string;
}

export const isLoopbackHost = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

/** Guards against DNS rebinding: a name that someone else controls can point at this machine, an IP address cannot. */
function isOwnHost(header: string, { host, allowHost }: AccessRules): boolean {
  const name = /^(\[[\da-f:]+\]|[\w.-]+)(?::\d+)?$/i.exec(header)?.[1]?.toLowerCase() ?? "";
  if (isLoopbackHost(name) || allowHost.some((each) => each.toLowerCase() === name)) return true;
  if (isLoopbackHost(host)) return false;
  return isIP(name.replace(/^\[|\]$/g, "")) > 0 || [host, hostname()].some((each) => each.toLowerCase() === name);
}

/** Refuses what a web page could have sent, and whoever lacks the token. */
export function checkAccess(
  { headers, method }: Pick<IncomingMessage, "headers" | "method">,
  rules: AccessRules,
): void {
  // The server has no pages, so its own loopback origin can only come from a client that is no browser.
  const isOwnOrigin =
    headers.origin === `http://${headers.host}` && isLoopbackHost(headers.host?.replace(/:\d+$/, "") ?? "");
  if (headers.origin !== undefined && !isOwnOrigin)
    throw new HttpError(403, "A request with an Origin is refused: no web page may drive proofwalk.");
  if (!isOwnHost(headers.host ?? "", rules))
    throw new HttpError(403, "This Host is refused. The server can allow it with --allow-host.");
  const given = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (rules.token && !isSameToken(given, rules.token)) {
    throw new HttpError(401, "The token is missing or wrong. Send the server's PROOFWALK_TOKEN as a Bearer token.");
  }
  if (method === "POST" && !/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "")) {
    throw new HttpError(415, "The content type must be application/json.");
  }
}

export async function readBody(request: IncomingMessage): Promise<unknown> {
  const text = await getRawBody(request, { limit: MAX_REQUEST_BYTES, encoding: "utf8" }).catch(async (error) => {
    // The rest of the body is read and dropped, so that its sender gets to read the response.
    await finished(request.resume());
    throw error.status === 413 ? new HttpError(413, TOO_LARGE) : error;
  });
  try {
    return JSON.parse(text);
  } catch {
    throw new HttpError(400, "The request is not JSON.");
  }
}
