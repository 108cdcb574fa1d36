import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

type Route = string | ((request: IncomingMessage, response: ServerResponse) => void);

const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Test page</title><style>body{font:16px sans-serif;margin:24px}</style>
<script>const hit = (name) => navigator.sendBeacon("/hit/" + encodeURIComponent(name))</script>`;

/**
 * A loopback site. A string route is HTML (given a head unless it has a doctype); a function answers by itself.
 * A page calls `hit(name)` to prove that input reached it.
 */
export async function serveSite(routes: Record<string, Route> = {}) {
  const hits: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "/", "http://site").pathname);
    const route = routes[path];
    if (typeof route === "function") return route(request, response);
    if (route !== undefined) {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
      return response.end(/^\s*<!doctype/i.test(route) ? route : HEAD + route);
    }
    if (path.startsWith("/hit/")) hits.push(path.slice(5));
    response.writeHead(path.startsWith("/hit/") || path === "/favicon.ico" ? 204 : 404).end();
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  let pages = 0;
  return {
    url,
    hits,
    routes,
    /** Adds a page and returns its address. */
    page(html: string) {
      const path = `/page-${++pages}`;
      routes[path] = html;
      return url + path;
    },
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
