// Serves a local page or folder on loopback, so that modules, fetches and storage work as they do on a site.
import { once } from "node:events";
import { readdir, stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, extname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import send from "send";
import { ProofwalkError } from "../../../src/core/errors.js";
import { ignore } from "./cdp.js";
import { isUndeclaredUtf8, levelsAbove, publicFile } from "./served-file.js";

/** Below the ports that systems hand out at random, and above those that development servers use. */
const PORTS = { first: 20_000, count: 10_000 };
/** `publicFile` has vetted the path. Every request gets the file as it is now, never a 304. */
const SEND_OPTIONS = { dotfiles: "allow", etag: false, lastModified: false, cacheControl: false } as const;

interface LocalSite {
  url: string;
  close(): void;
}

/** The same folder gets the same port where that is free, so that its storage and its addresses last. */
function portFor(root: string): number {
  return PORTS.first + [...root].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % PORTS.count, 7);
}

async function answer(root: string, page: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, search } = new URL(request.url ?? "/", "http://localhost");
  // A foreign name that resolves to loopback must not read the user's files.
  if (!/^(127\.0\.0\.1|localhost):\d+$/.test(request.headers.host ?? "")) return void response.writeHead(403).end();
  const find = (path: string) => publicFile(root, page, path).catch(ignore);
  let file = await find(pathname);
  if (file && (await stat(file)).isDirectory()) {
    if (!pathname.endsWith("/")) return void response.writeHead(302, { location: `${pathname}/${search}` }).end();
    file = await find(`${pathname}index.html`);
  }
  if (!file && !extname(pathname)) file = await find(`${pathname}.html`);
  if (!file) {
    if (pathname === "/favicon.ico") return void response.writeHead(204).end();
    return void response.writeHead(404, { "content-type": "text/plain" }).end("404 Not Found");
  }
  // `send` labels all text as UTF-8, which would override the encoding that a page declares.
  const dropCharset = () =>
    response.setHeader("content-type", String(response.getHeader("content-type")).replace(/;.*/, ""));
  const sending = send(request, encodeURIComponent(file), SEND_OPTIONS);
  if (!(await isUndeclaredUtf8(file))) sending.on("stream", dropCharset);
  sending.pipe(response.setHeader("cache-control", "no-cache"));
}

async function firstPage(folder: string): Promise<string> {
  const pages = (await readdir(folder)).filter((name) => /\.html?$/i.test(name)).sort();
  const page = pages.find((name) => /^index\./i.test(name)) ?? pages[0];
  if (!page)
    throw new ProofwalkError(`${folder} holds no HTML page. Name a page, or the folder that the build writes.`);
  return page;
}

export async function serveLocal(fileUrl: string): Promise<LocalSite> {
  const url = new URL(fileUrl);
  const path = fileURLToPath(url);
  const found = await stat(path).catch(ignore);
  if (!found) throw new ProofwalkError(`${path} does not exist. Check the path, or give a URL.`);
  const page = found.isDirectory() ? join(path, await firstPage(path)) : path;
  const root = join(dirname(page), "../".repeat(found.isDirectory() ? 0 : await levelsAbove(page)));
  const server = createServer((request, response) =>
    answer(root, page, request, response).catch(() => response.destroy()),
  );
  const listen = (port: number) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(portFor(root)).catch(() => listen(0));
  const address = relative(root, page).split(sep).map(encodeURIComponent).join("/");
  const shown = found.isDirectory() && address === "index.html" ? "" : address;
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${shown}${url.search}${url.hash}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
