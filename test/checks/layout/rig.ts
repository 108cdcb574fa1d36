import { afterAll, beforeAll, expect, test } from "vitest";
import { platform } from "../../../executors/web/index.js";
import { probeLayout } from "../../../src/gather/layout/probe.js";
import { createDriver } from "../../../src/step/driver.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";
import { judgeLayout } from "../facts.js";

export const VIEWPORT = { width: 600, height: 400 };

/** One browser for a test file, and a way to run the checks of geometry on a page in it. */
export function useLayoutRig() {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let driver: ReturnType<typeof createDriver>;
  beforeAll(async () => {
    site = await serveSite();
    const target = { kind: "web", url: site.page("<p>Start</p>") };
    driver = createDriver(await platform.open(target, { conditions: { viewport: VIEWPORT }, offline: true }));
  });
  afterAll(async () => {
    await driver?.close();
    await site?.close();
  });

  async function open(html) {
    const seen = await driver.latest();
    await driver.executor.perform({ verb: "open", url: site.page(html) }, { seen, settleMs: 3000 });
  }

  async function probe(options = {}) {
    const folder = scratch();
    const facts = await probeLayout(driver, { folder, name: "s1", observation: await driver.observe(), ...options });
    return { folder, facts, ...judgeLayout(JSON.parse(JSON.stringify(facts))) };
  }

  async function inspect(html, options) {
    await open(html);
    return probe(options);
  }

  return {
    open,
    probe,
    inspect,
    site: () => site,
    driver: () => driver,
    /** Each page has one defect of this kind, and names the element with the id `it`. */
    fires(kind, pages) {
      test.each(Object.entries(pages))(`${kind} fires on %s`, async (_name, html) => {
        const found = (await inspect(html)).sightings.filter((sighting) => sighting.kind === kind);
        expect(new Set(found.map(({ key }) => key)).size).toBe(1);
        expect(found[0].elements.map(({ selector }) => selector.split(" >>> ").at(-1))).toContain("#it");
      });
    },
    /** No check of geometry has anything to say of these. */
    staysQuiet(pages) {
      test.each(Object.entries(pages))("quiet on %s", async (_name, html) => {
        const { sightings, skipped } = await inspect(html);
        expect(sightings.map(({ kind, summary }) => `${kind}: ${summary}`)).toEqual([]);
        expect(skipped).toEqual([]);
      });
    },
  };
}
