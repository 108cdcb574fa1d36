import { afterAll, beforeAll, expect, it } from "vitest";
import { platform } from "../../../executors/web/index.js";
import { parseStep } from "../../../src/commands/steps/parse.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { createDriver } from "../../../src/step/driver.js";
import { serveSite } from "../../support/site.js";

/** `TEST_WEBDRIVER=firefox` puts the same cases to the WebDriver executor, by hand. */
export async function openWeb(url: string, options: OpenOptions = {}) {
  const browser = process.env.TEST_WEBDRIVER;
  if (browser) return (await import("../webdriver/rig.js")).openBrowser(browser, url, options);
  return platform.open({ kind: "web", url }, { offline: true, ...options });
}

/** `say` writes a line that the tree lists. */
const OUTPUT = `<p id="out"></p><script>const say = (text) => { out.textContent = text }</script>`;

const ROUTES = {
  "/": "",
  "/next": "<!doctype html><title>Next</title><h1>The next page</h1><button onclick='window.close()'>Close</button>",
  "/greets": "<script>alert('Welcome')</script><h1>Loaded</h1>",
  "/fail": (_, response) => response.writeHead(500).end(),
  "/slow": (_, response) => setTimeout(() => response.end("{}"), 900),
  "/never": () => {},
  "/loop": (_, response) => response.writeHead(302, { location: "/loop" }).end(),
  "/file": (_, response) => response.writeHead(200, { "content-disposition": "attachment; filename=a.csv" }).end("1,2"),
  "/late.js": (_, response) =>
    setTimeout(() => response.writeHead(200, { "content-type": "text/javascript" }).end("say('Arrived')"), 700),
};

/** A step, its verdict, and what its summary, hint, diff or events must say. */
type Expected = [step: string | object, verdict: string, says?: RegExp];
type Case = [name: string, html: string, steps: Expected[], hits?: string[]];

/** One browser and one site for a test file. `OTHER` in a page is the same site on another origin. */
export function webRig(options: OpenOptions = {}, open = openWeb) {
  const rig = {
    site: undefined as Awaited<ReturnType<typeof serveSite>>,
    driver: undefined as ReturnType<typeof createDriver>,
    async show(html: string) {
      const { executor } = rig.driver;
      const { dialog, windows } = await executor.observe();
      if (dialog || windows) await rig.step("restart");
      const url = rig.site.page(html.replaceAll("OTHER", rig.site.url.replace("127.0.0.1", "localhost")) + OUTPUT);
      // The pointer is left where no page has anything.
      await executor.perform(
        { verb: "hover", target: { point: { x: 1, y: 1 } } },
        { seen: await executor.observe(), settleMs: 0 },
      );
      await executor.perform({ verb: "open", url }, { seen: await executor.observe(), settleMs: 20_000 });
      rig.site.hits.length = 0;
      return rig.driver.observe();
    },
    step: (step: string | object, stepOptions = {}) => rig.driver.step(parseStep(step), stepOptions),
    async expectSteps(steps: Expected[], stepOptions = {}) {
      for (const [step, verdict, says] of steps) {
        const outcome = await rig.step(step, stepOptions);
        const told = [
          outcome.summary,
          outcome.hint,
          ...(outcome.diff?.lines ?? []),
          JSON.stringify(outcome.events),
        ].join("\n");
        expect(outcome.verdict, `${JSON.stringify(step)}: ${told}`).toBe(verdict);
        if (says) expect(told).toMatch(says);
      }
    },
    cases(cases: Case[]) {
      for (const [name, html, steps, hits] of cases) {
        it(name, async () => {
          await rig.show(html);
          await rig.expectSteps(steps);
          if (hits) await expect.poll(() => rig.site.hits, { timeout: 10_000 }).toEqual(hits);
        });
      }
    },
  };
  beforeAll(async () => {
    rig.site = await serveSite({ ...ROUTES });
    rig.driver = createDriver(await open(`${rig.site.url}/`, options));
  });
  afterAll(async () => {
    await rig.driver?.close();
    await rig.site?.close();
  });
  return rig;
}

/** A frame from another origin, and so in another process. */
export const foreignFrame = (rig: ReturnType<typeof webRig>, path: string, html: string, style = "") => {
  beforeAll(() => {
    rig.site.routes[path] = html + OUTPUT;
  });
  return `<iframe title="Inner" src="OTHER${path}" style="width:400px;height:200px;${style}"></iframe>`;
};
