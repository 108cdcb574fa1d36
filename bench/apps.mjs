// Other people's apps for the benchmarks: installed into a scratch folder, and served on loopback.
// `node bench/apps.mjs [name...]` serves them until it is stopped.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { serveDokuWiki } from "./dokuwiki.mjs";
import { serveNodeRed } from "./node-red.mjs";

export const SCRATCH = process.env.PROOFWALK_BENCH_DIR ?? join(tmpdir(), "proofwalk-bench");

const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));

/** The package ships without `plugins/`, but with the list from which its own build fills that folder. */
function copyAdminLtePlugins(root, modules) {
  for (const { from, to } of createRequire(import.meta.url)(join(root, "build/npm/Plugins.js"))) {
    const source = [join(root, from), join(modules, "..", from)].find(existsSync);
    if (source) cpSync(source, join(root, to), { recursive: true });
  }
}

/** Takes out the analytics, and serves the icon fonts that the pages would fetch from other hosts. */
function localiseMaterialDashboard(root, modules) {
  const fonts = ["material-icons/iconfont/material-icons.css", "@fortawesome/fontawesome-free/css/all.css"];
  for (const name of ["material-icons", "@fortawesome"]) {
    cpSync(join(modules, name), join(root, "vendor", name), { recursive: true });
  }
  const links = fonts.map((font) => `<link rel="stylesheet" href="/vendor/${font}">`).join("");
  for (const page of readdirSync(join(root, "pages"))) {
    rewrite(join(root, "pages", page), (html) =>
      html
        .replace(/<script[^>]*src="https:[^>]*><\/script>/g, "")
        .replace(/<link[^>]*fonts\.googleapis\.com\/icon[^>]*>/, links),
    );
  }
}

/** Points the page at a small API description of our own, and turns off its online validator. */
function describeAnApi(root) {
  const book = { type: "object", properties: { id: { type: "integer" }, title: { type: "string" } } };
  const content = { "application/json": { schema: book } };
  const operation = (summary, more) => ({
    tags: ["books"],
    summary,
    responses: { 200: { description: "Done", content } },
    ...more,
  });
  const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
  const spec = {
    openapi: "3.0.3",
    info: { title: "Library", version: "1.0.0", description: "The books of a small library." },
    tags: [{ name: "books", description: "The catalogue" }],
    paths: {
      "/books": { get: operation("List books"), post: operation("Add a book", { requestBody: { content } }) },
      "/books/{id}": { parameters: [id], get: operation("Read a book"), delete: operation("Remove a book") },
    },
    components: { schemas: { Book: book } },
  };
  writeFileSync(join(root, "spec.json"), JSON.stringify(spec));
  rewrite(join(root, "swagger-initializer.js"), (script) =>
    script.replace(/url: "[^"]*"/, 'url: "spec.json", validatorUrl: null'),
  );
}

/** The first package of each is the app. */
const PACKAGED = {
  adminlte: { packages: ["admin-lte@3.2.0"], start: "/index.html", prepare: copyAdminLtePlugins },
  todomvc: { packages: ["todomvc@0.1.1"], start: "/examples/react/" },
  swagger: { packages: ["swagger-ui-dist@5.36.0"], start: "/", prepare: describeAnApi },
  "node-red": { packages: ["node-red@4.1.18"] },
  material: {
    packages: ["material-dashboard@3.1.0", "material-icons@1", "@fortawesome/fontawesome-free@5"],
    start: "/pages/dashboard.html",
    prepare: localiseMaterialDashboard,
  },
};

export const APP_NAMES = [...Object.keys(PACKAGED), "dokuwiki"];

/** Installs an app from npm once, with no install scripts, and returns the folder to serve. */
export async function installApp(name) {
  if (!PACKAGED[name]) throw new Error(`There is no app "${name}". Choose from ${APP_NAMES.join(", ")}.`);
  const { packages, prepare } = PACKAGED[name];
  const folder = join(SCRATCH, name);
  const modules = join(folder, "node_modules");
  const root = join(modules, packages[0].replace(/@[^@]+$/, ""));
  if (existsSync(join(folder, "ready"))) return root;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps"];
  await execa("npm", ["install", ...flags, ...packages], { cwd: folder });
  prepare?.(root, modules);
  writeFileSync(join(folder, "ready"), "");
  return root;
}

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Serves a folder on loopback. */
export async function serveFolder(root, { port = 0 } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const url = new URL(request.url, "http://app");
      let file = join(root, normalize(decodeURIComponent(url.pathname)));
      if ((await stat(file)).isDirectory()) {
        if (!url.pathname.endsWith("/")) return response.writeHead(301, { location: `${url.pathname}/` }).end();
        file = join(file, "index.html");
      }
      const body = await readFile(file);
      const type = TYPES[extname(file)];
      response.writeHead(200, type ? { "content-type": type } : {});
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise((ready) => server.listen(port, "127.0.0.1", ready));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** Installs and serves an app. `url` is its first page. Open it with `--offline`: its pages name other hosts. */
export async function serveApp(name, options) {
  if (name === "dokuwiki") return serveDokuWiki(options);
  if (name === "node-red") return serveNodeRed(await installApp(name));
  const served = await serveFolder(await installApp(name), options);
  return { ...served, url: served.origin + PACKAGED[name].start };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : APP_NAMES;
  for (const name of names) {
    const { url, close } = await serveApp(name);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
    console.log(`${name}: ${url}`);
  }
}
