// Serves a local page or folder on loopback, so that modules, fetches and storage work as they do on a site.
import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, extname, isAbsolute, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { ProofwalkError } from "../../../src/core/errors.js";
import { ignore } from "./cdp.js";
import { contentType, reachAbove } from "./served-file.js";
/** The same folder gets the same port where that is free, so that its storage and its addresses last. */
function portFor(root) {
    return 20_000 + [...root].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 10_000, 7);
}
async function fileFor(root, pathname) {
    const path = await realpath(join(root, decodeURIComponent(pathname)));
    const asked = relative(root, join(root, decodeURIComponent(pathname)));
    const hidden = isAbsolute(asked) || asked.split(sep).some((part) => part.startsWith("."));
    return hidden ? undefined : path;
}
async function answer(root, request, response) {
    const { pathname, search } = new URL(request.url ?? "/", "http://localhost");
    // A foreign name that resolves to loopback must not read the user's files.
    if (!/^(127\.0\.0\.1|localhost):\d+$/.test(request.headers.host ?? ""))
        return void response.writeHead(403).end();
    let file = await fileFor(root, pathname).catch(ignore);
    if (file && (await stat(file)).isDirectory()) {
        if (!pathname.endsWith("/"))
            return void response.writeHead(302, { location: `${pathname}/${search}` }).end();
        file = await fileFor(root, `${pathname}index.html`).catch(ignore);
    }
    if (!file && !extname(pathname))
        file = await fileFor(root, `${pathname}.html`).catch(ignore);
    if (!file) {
        if (pathname === "/favicon.ico")
            return void response.writeHead(204).end();
        return void response.writeHead(404, { "content-type": "text/plain" }).end("404 Not Found");
    }
    response.writeHead(200, { "content-type": await contentType(file), "cache-control": "no-cache" });
    await pipeline(createReadStream(file), response);
}
async function firstPage(folder) {
    const pages = (await readdir(folder)).filter((name) => /\.html?$/i.test(name)).sort();
    const page = pages.find((name) => /^index\./i.test(name)) ?? pages[0];
    if (!page)
        throw new ProofwalkError(`${folder} holds no HTML page. Name a page, or the folder that the build writes.`);
    return page;
}
export async function serveLocal(fileUrl) {
    const url = new URL(fileUrl);
    const path = fileURLToPath(url);
    const found = await stat(path).catch(ignore);
    if (!found)
        throw new ProofwalkError(`${path} does not exist. Check the path, or give a URL.`);
    const page = found.isDirectory() ? join(path, await firstPage(path)) : path;
    const root = join(dirname(page), "../".repeat(found.isDirectory() ? 0 : await reachAbove(page)));
    const server = createServer((request, response) => answer(root, request, response).catch(() => response.destroy()));
    const listen = (port) => new Promise((ready, failed) => server.once("error", failed).listen(port, "127.0.0.1", ready));
    await listen(portFor(root)).catch(() => listen(0));
    const address = relative(root, page).split(sep).map(encodeURIComponent).join("/");
    const shown = found.isDirectory() && address === "index.html" ? "" : address;
    return {
        url: `http://127.0.0.1:${server.address().port}/${shown}${url.search}${url.hash}`,
        close() {
            server.close();
            server.closeAllConnections();
        },
    };
}
