import { readFileSync } from "node:fs";
import { createServer } from "node:http";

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
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  proxy.origin = `http://127.0.0.1:${server.address().port}`;
  proxy.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return proxy;
}
