// Gives one app its defects, a few to a page, and has the built command inspect each such page.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveApp } from "../apps.mjs";
import { launchOffline } from "../browser.mjs";
import { explore, shuffled, WIDTHS } from "../explore-cli.mjs";
import { pictureOf } from "./picture.mjs";
import { APPLY, mutatingProxy } from "./proxy.mjs";

const CONTENT = "low-contrast broken-image distorted-image small-target unnamed-control raw-text stuck-loading".split(
  " ",
);
/** A page gets one defect from each of these, in this order, so that none is planned and then moved by a later one. */
const SLOTS = [
  ...Array.from({ length: 4 }, () => CONTENT),
  ["clipped-text", "protrusion"],
  ["overflow", "stray-wrap"],
  ["overlap", "obscured-control"],
];
export const KINDS = [...new Set(SLOTS.flat()), "blank-screen"];

const PAGES = {
  adminlte: [
    "/index3.html",
    "/pages/examples/profile.html",
    "/pages/examples/invoice.html",
    "/pages/examples/contacts.html",
    "/pages/mailbox/read-mail.html",
  ],
  todomvc: ["/examples/react/", "/"],
  swagger: ["/"],
  material: ["/pages/profile.html", "/pages/billing.html", "/pages/tables.html", "/pages/dashboard.html"],
  dokuwiki: ["/doku.php?id=wiki:welcome", "/doku.php?id=wiki:dokuwiki"],
};
const PLANNER = ["measures", "content", "layout", "plan"]
  .map((name) => readFileSync(new URL(`${name}.js`, import.meta.url), "utf8"))
  .join("");

const seedOf = (...parts) => createHash("sha1").update(parts.join(" ")).digest().readUInt32BE();

/** The right element is the one that was given the defect, a part of it, or a wrapper that holds nothing else. */
function namesTarget({ selectors, target }) {
  const mutated = document.querySelector(target);
  return selectors.some((selector) => {
    const named = selector.includes(">>>") ? undefined : document.querySelector(selector);
    const wraps = named?.contains(mutated) && named.textContent.trim() === mutated.textContent.trim();
    return mutated.contains(named) || wraps;
  });
}

const selectorsOf = (findings, kind) =>
  findings.flatMap((found) => (found.kind === kind ? found.elements.map(({ selector }) => selector) : []));

/** Up to `each` defects of each kind, as far as the app's pages have room for them, with whether each was found. */
export async function mutate(app, { out, seed, each, kinds }) {
  const served = await serveApp(app);
  const proxy = await mutatingProxy(served.origin);
  const { browser, page } = await launchOffline();
  const injected = [];
  const ofKind = (kind) => injected.filter((made) => made.kind === kind);
  const isWanted = (kind) => kinds.includes(kind) && ofKind(kind).length < each;

  let runs = 0;
  async function inspect(spot, mutations = []) {
    proxy.mutations = mutations;
    const run = join(out, String(++runs));
    const flags = mutations.length > 0 ? [] : ["--no-confirm"];
    const options = { out: run, viewport: WIDTHS[spot.width], steps: 0, flags };
    return { run, findings: (await explore(proxy.origin + spot.page, options)).findings };
  }

  /** An element that has a finding of the kind already would be found whatever was done to it. */
  const untouched = new Map();
  async function faultyOn(spot, kind) {
    if (kind === "blank-screen") return [];
    if (!untouched.has(spot)) untouched.set(spot, (await inspect(spot)).findings);
    return selectorsOf(untouched.get(spot), kind);
  }

  async function planOne(spot, kind, earlier, turn) {
    const used = ofKind(kind).filter((made) => made.page === spot.page);
    return page.evaluate((ask) => window.planMutation(ask), {
      kind,
      seed: seedOf(seed, app, turn, kind),
      avoid: [...(await faultyOn(spot, kind)), ...(kind === "blank-screen" ? [] : used.map(({ target }) => target))],
      taken: earlier.map(({ target }) => target),
      tried: ofKind(kind).map(({ way }) => way),
    });
  }

  /** Leaves `page` showing the mutated page. The kinds that the app has had least are tried first. */
  async function plan(spot, slots, turn) {
    if (!slots.flat().some(isWanted)) return [];
    await page.setViewportSize(WIDTHS[spot.width]);
    await page.goto(served.origin + spot.page, { waitUntil: "networkidle" });
    await page.evaluate(APPLY + PLANNER);
    const mutations = [];
    for (const slot of slots) {
      const open = shuffled(slot, seedOf(seed, app, turn))
        .filter((kind) => isWanted(kind) && !mutations.some((made) => made.kind === kind))
        .sort((a, b) => ofKind(a).length - ofKind(b).length);
      for (const kind of open) {
        const mutation = await planOne(spot, kind, mutations, turn);
        if (mutation && mutations.push({ ...mutation, kind })) break;
      }
    }
    return mutations;
  }

  async function isFound(findings, { kind, target }) {
    if (kind === "blank-screen") return findings.some((found) => found.kind === kind);
    return page.evaluate(namesTarget, { selectors: selectorsOf(findings, kind), target });
  }

  const all = PAGES[app].flatMap((path) => Object.keys(WIDTHS).map((width) => ({ page: path, width })));
  const spots = shuffled(all, seedOf(seed, app));
  try {
    for (const slots of [SLOTS, [["blank-screen"]]]) {
      for (let turn = 0; turn < 3 * each; turn++) {
        const spot = spots[turn % spots.length];
        const mutations = await plan(spot, slots, turn);
        if (mutations.length === 0) continue;
        const { findings, run } = await inspect(spot, mutations);
        for (const mutation of mutations) {
          const [found, picture] = [await isFound(findings, mutation), await pictureOf(page, mutation.target)];
          injected.push({ app, ...spot, ...mutation, found, run, picture });
        }
      }
    }
  } finally {
    await browser.close();
    for (const server of [proxy, served]) server.close();
  }
  return injected;
}
