// Recall: gives pages of five real apps seeded defects, and counts those reported on the right element.
//   node bench/mutations.mjs [--seed N] [--each N] [--kind KIND]... [--out DIR]
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serveApp } from "./apps.mjs";
import { launchOffline } from "./browser.mjs";
import { explore, shuffled, WIDTHS } from "./explore-cli.mjs";
import { APPLY, mutatingProxy } from "./mutations/proxy.mjs";

const CONTENT = "low-contrast broken-image distorted-image small-target unnamed-control raw-text stuck-loading".split(
  " ",
);
/** A page gets one defect from each of these, in this order, so that none is planned and then moved by a later one. */
const SLOTS = [
  CONTENT,
  CONTENT,
  CONTENT,
  ["clipped-text", "protrusion"],
  ["overflow", "stray-wrap"],
  ["overlap", "obscured-control"],
];
const KINDS = [...new Set(SLOTS.flat()), "blank-screen"];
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
async function inspect({ app, path, width }, mutations = []) {
  const { proxy } = apps[app];
  proxy.mutations = mutations;
  const out = join(options.out, String(++runs));
  const flags = mutations.length > 0 ? [] : ["--no-confirm"];
  const { findings } = await explore(proxy.origin + path, { out, viewport: WIDTHS[width], steps: 0, flags });
  return { findings, out };
}

/** An element that has a finding of the kind already would be found whatever was done to it. */
const untouched = new Map();
async function faultyOn(spot, kind) {
  const key = JSON.stringify(spot);
  if (kind === "blank-screen") return [];
  if (!untouched.has(key)) untouched.set(key, (await inspect(spot)).findings);
  return untouched
    .get(key)
    .flatMap((found) => (found.kind === kind ? found.elements.map(({ selector }) => selector) : []));
}

const injected = [];
const countOf = (kind, app) => injected.filter((each) => each.kind === kind && (!app || each.app === app)).length;
const isWanted = (kind) => options.kind.includes(kind) && countOf(kind) < Number(options.each);

/** Leaves `page` showing the mutated page. The kinds that this app has had least are tried first. */
async function plan(spot, slots, seed) {
  if (!slots.flat().some(isWanted)) return [];
  await page.setViewportSize(WIDTHS[spot.width]);
  await page.goto(apps[spot.app].served.origin + spot.path, { waitUntil: "networkidle" });
  await page.evaluate(APPLY + PLAN);
  const mutations = [];
  for (const [slot, kinds] of slots.entries()) {
    const open = shuffled(kinds, seed).filter(
      (kind) => isWanted(kind) && !mutations.some((made) => made.kind === kind),
    );
    for (const kind of open.sort((a, b) => countOf(a, spot.app) - countOf(b, spot.app) || countOf(a) - countOf(b))) {
      const used = injected.filter((each) => each.kind === kind && each.spot === JSON.stringify(spot));
      const avoid = [...(await faultyOn(spot, kind)), ...used.map(({ target }) => target)];
      const ask = { kind, seed: seed + 7919 * slot, avoid, taken: mutations.map(({ target }) => target) };
      const mutation = await page.evaluate((asked) => window.planMutation(asked), ask);
      if (mutation && mutations.push({ ...mutation, kind })) break;
    }
  }
  return mutations;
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

async function isFound(findings, { kind, target }) {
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

for (const slots of [SLOTS, [["blank-screen"]]]) {
  for (const [turn, spot] of spotsFor(options.seed).entries()) {
    const mutations = await plan(spot, slots, 15_485_863 * Number(options.seed) + 104_729 * turn);
    if (mutations.length === 0) continue;
    const { findings, out } = await inspect(spot, mutations);
    for (const mutation of mutations) {
      const found = await isFound(findings, mutation);
      injected.push({ ...mutation, app: spot.app, spot: JSON.stringify(spot), found });
      if (!found) console.log(`missed: ${Object.values(spot).join(" ")} ${JSON.stringify(mutation)} (${out})`);
    }
    await page.goto("about:blank");
  }
}
await browser.close();
for (const { served, proxy } of Object.values(apps)) for (const each of [proxy, served]) each.close();

const found = injected.filter((each) => each.found);
for (const kind of options.kind)
  console.log(`${kind}: ${found.filter((each) => each.kind === kind).length} of ${countOf(kind)}`);
const share = found.length / injected.length;
console.log(`${found.length} of ${injected.length} found on the right element (${Math.round(100 * share)}%)`);
process.exitCode = share >= TARGET ? 0 : 1;
