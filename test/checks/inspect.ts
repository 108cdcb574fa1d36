import { afterAll, beforeAll, expect, test } from "vitest";
import { platform } from "../../executors/web/index.js";
import { groupSightings } from "../../src/checks/group.js";
import { judgeScreen, judgeStep } from "../../src/checks/judge.js";
import { probeScreen } from "../../src/gather/screen.js";
import { createDriver } from "../../src/step/driver.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const ROW = 90;

/** One browser and one site for a test file. Requests that would leave loopback are held back. */
export function useBrowser({ routes = {}, conditions = {} } = {}) {
  const app = {
    site: undefined,
    driver: undefined,

    async open(html) {
      const url = html.startsWith("http") ? html : app.site.page(html);
      const outcome = await app.driver.step({ verb: "open", url });
      // A page that never opened would keep every check quiet.
      expect(await app.driver.latest()).toMatchObject({ url });
      return outcome;
    },

    /** Probes the present screen and judges it, by way of JSON as a run does. */
    async judge({ typed, ...options } = {}) {
      const folder = scratch();
      const observation = await app.driver.observe();
      const facts = await probeScreen(app.driver, { folder, name: "s1", observation, patienceMs: 300, ...options });
      const stored = JSON.parse(JSON.stringify(facts));
      const { sightings, skipped, suppressed } = judgeScreen(stored, { typed });
      // Every exemption that a gatherer names is one that its check explains.
      expect(suppressed.filter(({ means, exemption }) => !means && exemption !== "on-error-page")).toEqual([]);
      const findings = groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting }))).map(
        (group) => group.finding,
      );
      return {
        folder,
        facts: stored,
        sightings,
        skipped,
        findings,
        of: (kind) => findings.filter((finding) => finding.kind === kind),
      };
    },

    async inspect(html, options) {
      await app.open(html);
      return app.judge(options);
    },

    async press(target) {
      const before = await app.driver.observe();
      const outcome = await app.driver.step({ verb: "press", target });
      return { outcome, ...judgeStep({ outcome, before, after: await app.driver.latest() }) };
    },
  };
  beforeAll(async () => {
    app.site = await serveSite({ "/": "<p>Start</p>", ...routes });
    app.driver = createDriver(await platform.open({ kind: "web", url: app.site.url }, { offline: true, conditions }));
  });
  afterAll(async () => {
    await app.driver?.close();
    await app.site?.close();
  });
  return app;
}

/** A test for each snippet. They share one page, a row each, so that all of them cost one look. */
export function cases(app, kind, { style = "", fires = {}, quiet = {} }) {
  const snippets = [...Object.values(fires), ...Object.values(quiet)];
  let rows: Set<number>;
  beforeAll(async () => {
    const sections = snippets.map((html) => `<section>${html}</section>`).join("");
    const frame = `body{margin:0}section{position:relative;box-sizing:border-box;height:${ROW}px;padding:12px 30px}p{margin:0}`;
    const { sightings } = await app.inspect(`<style>${frame}${style}</style>${sections}`);
    const boxes = sightings.filter((each) => each.kind === kind).map(({ elements }) => elements[0].box);
    rows = new Set(boxes.map((box) => Math.floor((box.y + box.height / 2) / ROW)));
  });
  Object.keys(fires).forEach((name, row) => {
    test(`${kind} fires on ${name}`, () => expect(rows).toContain(row));
  });
  Object.keys(quiet).forEach((name, index) => {
    test(`${kind} is quiet on ${name}`, () => expect(rows).not.toContain(Object.keys(fires).length + index));
  });
}
