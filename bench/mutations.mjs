// Recall: gives pages of five real apps one seeded defect at a time, and counts those reported on the right element.
//   node bench/mutations.mjs [--seed N] [--each N] [--kind KIND]... [--out DIR]
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serveApp } from "./apps.mjs";
import { launchOffline } from "./browser.mjs";
import { explore, shuffled, WIDTHS } from "./explore-cli.mjs";
import { APPLY, mutatingProxy } from "./mutations/proxy.mjs";

const KINDS = (
  "overlap clipped-text overflow protrusion stray-wrap obscured-control low-contrast broken-image " +
  "distorted-image small-target unnamed-control raw-text stuck-loading blank-screen"
).split(" ");
const PAGES = {
  adminlte: ["/index3.html", "/pages/examples/profile.html", "/pages/examples/invoice.html"],
  todomvc: ["/examples/react/", "/"],
  swagger: ["/"],
  material: ["/pages/profile.html", "/pages/billing.html"],
  dokuwiki: ["/doku.php?id=wiki:welcome", "/doku.php?id=wiki:dokuwiki"],
};
const PLAN = readFileSync(new URL("mutations/plan.js", import.meta.url), "utf8");
const TARGET = 0.85;

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    each: { type: "string", default: "8" },
    kind: { type: "string", multiple: true, default: KINDS },
    out: { type: "string", default: mkdtempSync(join(tmpdir(), "proofwalk-mutations-")) },
  },
});

const apps = {};
for (const name of Object.keys(PAGES)) {
  const served = await serveApp(name);
  apps[name] = { served, proxy: await mutatingProxy(served.origin) };
}
const { browser, page } = await launchOffline();

let runs = 0;
async function inspect({ app, path, width }, mutation) {
  const { proxy } = apps[app];
  proxy.mutation = mutation;
  const out = join(options.out, String(++runs));
  const flags = mutation ? [] : ["--no-confirm"];
  const { findings } = await explore(proxy.origin + path, { out, viewport: WIDTHS[width], steps: 0, flags });
  return { findings, out };
}

/** An element that has a finding of the kind already would be found whatever was done to it. */
const untouched = new Map();
async function faultyOn(spot, kind) {
  const key = JSON.stringify(spot);
  if (!untouched.has(key)) untouched.set(key, (await inspect(spot)).findings);
  return untouched
    .get(key)
    .flatMap((found) => (found.kind === kind ? found.elements.map(({ selector }) => selector) : []));
}

/** Leaves `page` showing the mutated page. */
async function plan(spot, kind, seed) {
  const avoid = await faultyOn(spot, kind);
  await page.setViewportSize(WIDTHS[spot.width]);
  await page.goto(apps[spot.app].served.origin + spot.path, { waitUntil: "networkidle" });
  await page.evaluate(APPLY + PLAN);
  return page.evaluate((ask) => window.planMutation(ask), { kind, seed, avoid });
}

/** The right element is the one that was given the defect, a part of it, or a wrapper that holds nothing else. */
function namesTarget({ selectors, target }) {
  const mutated = document.querySelector(target);
  return selectors.some((selector) => {
    const named = selector.includes(">>>") ? undefined : document.querySelector(selector);
    const wraps = named?.contains(mutated) && named.textContent.trim() === mutated.textContent.trim();
    return mutated.contains(named) || wraps;
  });
}

async function isFound(findings, kind, { target }) {
  const ofKind = findings.filter((finding) => finding.kind === kind);
  if (kind === "blank-screen") return ofKind.length > 0;
  const selectors = ofKind.flatMap(({ elements }) => elements.map(({ selector }) => selector));
  return page.evaluate(namesTarget, { selectors, target });
}

/** The apps take turns, each with its pages and widths in a seeded order. */
function spotsFor(seed) {
  const byApp = shuffled(Object.entries(PAGES), seed).map(([app, paths]) =>
    shuffled(
      paths.flatMap((path) => Object.keys(WIDTHS).map((width) => ({ app, path, width }))),
      seed,
    ),
  );
  return Array.from({ length: 12 }, (_, turn) => byApp.map((spots) => spots[turn % spots.length])).flat();
}

const tally = [];
for (const kind of options.kind) {
  const row = { kind, injected: 0, found: 0 };
  const tried = new Set();
  for (const [turn, spot] of spotsFor(`${options.seed} ${kind}`).entries()) {
    if (row.injected === Number(options.each)) break;
    const mutation = await plan(spot, kind, 7919 * Number(options.seed) + 104_729 * turn);
    const key = JSON.stringify([spot, mutation?.target]);
    if (!mutation || tried.has(key)) continue;
    tried.add(key);
    const { findings, out } = await inspect(spot, mutation);
    row.injected++;
    if (await isFound(findings, kind, mutation)) row.found++;
    else console.log(`missed ${kind}: ${Object.values(spot).join(" ")} ${JSON.stringify(mutation)} (${out})`);
  }
  console.log(`${kind}: ${row.found} of ${row.injected}`);
  tally.push(row);
}
await browser.close();
for (const { served, proxy } of Object.values(apps)) for (const each of [proxy, served]) each.close();

const [found, injected] = ["found", "injected"].map((key) => tally.reduce((sum, row) => sum + row[key], 0));
console.log(`${found} of ${injected} found on the right element (${Math.round((100 * found) / injected)}%)`);
process.exitCode = found >= TARGET * injected ? 0 : 1;
