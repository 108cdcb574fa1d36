// The sample shop: `node examples/shop/server.mjs [--fixed] [--port N]`. defects.json lists what is wrong with it.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as browse from "./browse.mjs";
import * as buy from "./buy.mjs";
import { pictureOf, productById } from "./catalogue.mjs";
import { classes } from "./classes.mjs";
import { frame } from "./frame.mjs";

const ASSETS = { "/shop.css": "text/css", "/defects.css": "text/css", "/shop.js": "text/javascript" };
const PAGES = {
  "/": browse.home,
  "/story": browse.story,
  "/classes": classes,
  "/help": browse.help,
  "/orders": browse.orders,
  "/cart": buy.cart,
};

async function answer(request, fixed) {
  const path = new URL(request.url, "http://shop").pathname;
  const ids = /(?:^|; )basket=([\w.-]*)/.exec(request.headers.cookie ?? "")?.[1].split(".") ?? [];
  const visit = { path, fixed, basket: ids.map(productById).filter(Boolean) };
  const page = (content, status = 200) => ({ status, type: "text/html", body: frame(content, visit) });
  const keep = (basket) => ({ "set-cookie": `basket=${basket.join(".")}; Path=/; SameSite=Lax` });
  const [, kind, id] = /^\/(product|pictures)\/([\w-]+)/.exec(path) ?? [];
  const item = productById(id);

  if (request.method === "POST") {
    const form = new URLSearchParams(await text(request));
    const added = productById(form.get("add"));
    if (path === "/cart" && added)
      return { status: 303, headers: { location: "/cart", ...keep([...new Set([...ids, added.id])]) } };
    if (path === "/checkout") return page(buy.isComplete(form) ? buy.review(visit, form) : buy.checkout(visit, form));
    if (path === "/thanks") return { ...page(buy.thanks()), headers: keep([]) };
  }
  if (PAGES[path]) return page(PAGES[path](visit));
  if (ASSETS[path]) return { type: ASSETS[path], body: await readFile(new URL(`public${path}`, import.meta.url)) };
  if (path === "/checkout")
    return visit.basket.length > 0 ? page(buy.checkout(visit)) : { status: 303, headers: { location: "/cart" } };
  if (path === "/api/stock")
    return { status: fixed ? 200 : 500, type: "application/json", body: fixed ? '{"stores":2}' : "{}" };
  if (item)
    return kind === "product" ? page(browse.product(visit, item)) : { type: "image/svg+xml", body: pictureOf(item) };
  return page(browse.missing(), 404);
}

/** Serves the shop on loopback. `setFixed` swaps in the twin without defects, at the same address. */
export async function startShop({ fixed = false, port = 0 } = {}) {
  const build = { fixed };
  const server = createServer(async (request, response) => {
    const {
      status = 200,
      type = "text/plain",
      headers,
      body,
    } = await answer(request, build.fixed).catch(() => ({ status: 400 }));
    response.writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store", ...headers });
    response.end(body);
  });
  await new Promise((ready, failed) => server.once("error", failed).listen(port, "127.0.0.1", ready));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    setFixed(value) {
      build.fixed = value;
    },
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({ options: { fixed: { type: "boolean" }, port: { type: "string", default: "4173" } } });
  const { url } = await startShop({ fixed: values.fixed, port: Number(values.port) });
  console.log(`The ${values.fixed ? "fixed twin of the " : ""}sample shop is at ${url}`);
}
