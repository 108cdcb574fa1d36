// Builds dist/: the Node entry points, the bundles that run inside web pages and, with --types, the declarations.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildPlaywrightHelpers } from "./build/playwright-helpers.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const NODE_ENTRIES = {
  "command-line": "src/entry/command-line.ts",
  host: "src/entry/host.ts",
  index: "src/entry/index.ts",
  "desktop-worker": "executors/desktop/worker/main.ts",
};
const PAGE_BUNDLES = "executors/web/page/bundles";
/** An app may give these names to things of its own. Every bundle uses them as the first one found them. */
const BUILT_INS =
  "Map,Set,WeakMap,WeakSet,Promise,Proxy,Reflect,Node,Element,Text,Range,Document,Event,Animation,Image,Request,URL";

for (const folder of ["dist/chunks", "dist/page"]) rmSync(folder, { recursive: true, force: true });

await Promise.all([
  build({
    entryPoints: NODE_ENTRIES,
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
  }),
  build({
    entryPoints: ["src/entry/cli.ts"],
    outfile: "dist/cli.cjs",
    bundle: true,
    external: ["./command-line.js"],
    define: { "import.meta.dirname": "__dirname" },
    platform: "node",
    format: "cjs",
    target: "node20",
    logLevel: "warning",
  }),
  build({
    entryPoints: readdirSync(PAGE_BUNDLES).map((file) => join(PAGE_BUNDLES, file)),
    outdir: "dist/page",
    bundle: true,
    minify: true,
    format: "iife",
    banner: { js: `(({${BUILT_INS}})=>(()=>{` },
    footer: { js: `})())(window[Symbol.for("proofwalk.built-ins")]??={${BUILT_INS}});` },
    // A script's own `var scrollY` replaces the window's.
    define: { scrollX: "window.pageXOffset", scrollY: "window.pageYOffset" },
    target: ["chrome110", "firefox115", "safari16"],
    logLevel: "warning",
  }),
]);
chmodSync("dist/cli.cjs", 0o755);

buildPlaywrightHelpers();

if (process.argv.includes("--types")) {
  const tsc = "node_modules/typescript/bin/tsc";
  execFileSync(process.execPath, [tsc, "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"], {
    stdio: "inherit",
  });
}
