import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { onLoopback } from "../loopback.mjs";

export const APPLY = readFileSync(new URL("apply.js", import.meta.url), "utf8");

/** Stands before an app on loopback, and has each of its pages apply `mutations`. */
export async function mutatingProxy(origin) {
  const proxy = { mutations: [] };
  const server = createServer(async (request, response) => {
    try {
      const reply = await fetch(origin + request.url, { redirect: "manual" });
      const type = reply.headers.get("content-type");
      let body = Buffer.from(await reply.arrayBuffer());
      if (proxy.mutations.length > 0 && type?.includes("html")) {
        const call = `applyWhenReady(${JSON.stringify(proxy.mutations).replaceAll("<", "\\u003c")})`;
        body = body.toString().replace("</head>", () => `<script>${APPLY}${call}</script></head>`);
      }
      response.writeHead(reply.status, type ? { "content-type": type } : {}).end(body);
    } catch {
      response.writeHead(502).end();
    }
  });
  return Object.assign(proxy, await onLoopback(server));
}
