import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findBrowser } from "../../executors/web/browser/find.js";
import { mapHtml } from "../../src/report/html/steps-and-screens.js";
import { writeReport } from "../../src/report/index.js";
import { proofwalkJson } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { findingOf, reportOf } from "./sample.js";

const TRAP = `<img src="http://127.0.0.1:9/x" onerror="document.title='run'"></style><script>document.title='run'</script>`;
const LONG = `Add to basket at http://localhost:3000/${"a-long-address/".repeat(8)}`;

async function runFolder(text) {
  const folder = scratch();
  const picture = await sharp({ create: { width: 1280, height: 800, channels: 3, background: "#9ab" } })
    .png()
    .toBuffer();
  for (const part of ["findings", "screenshots"]) mkdirSync(join(folder, part));
  for (const file of ["findings/one.png", "screenshots/s1.png"]) writeFileSync(join(folder, file), picture);
  const findings = [
    findingOf(text, { baseline: "new" }),
    findingOf(text, { id: "raw-text-1", kind: "raw-text", severity: "medium", baseline: "new" }),
    findingOf(text, { id: "overlap-2", severity: "low", evidence: "", picture: undefined, baseline: "known" }),
  ];
  await writeReport(folder, reportOf(text, { findings }));
  return join(folder, "report.html");
}

let browser: Browser;
let page: Page;
const requests = [];
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: (await findBrowser()).path });
  page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(await runFolder(TRAP)).href);
}, 120_000);
afterAll(() => browser.close());

const shown = () => page.locator("#findings .finding:visible").evaluateAll((cards) => cards.map(({ id }) => id));

test("app text is only text, and nothing is loaded from outside the folder", async () => {
  expect(await page.title()).toMatch(/^proofwalk: 2 new findings .*, 1 known/);
  expect(await page.locator("script, [onerror]").count()).toBe(1);
  await expect(page.addScriptTag({ content: "document.title = 'run'" })).rejects.toThrow();
  expect(await page.locator("main").innerText()).toContain(TRAP);
  expect(requests.filter((url) => !url.startsWith("file:"))).toEqual([]);
});

test("the map groups screens by page, and names the step that led to each", () => {
  const report = reportOf("Shop");
  const urls = { s1: "/", s2: "/cart?step=1", s3: "/?sort=price", s4: "/cart?step=2" };
  const screens = Object.entries(urls).map(([id, path]) => ({
    ...report.screens[0],
    id,
    url: `http://shop.test${path}`,
  }));
  const steps = [{ ...report.steps[0], from: "s2", to: "s4", text: "press Next" }];
  const text = mapHtml({ ...report, screens, steps }).source.replace(/<[^>]*>/g, "");
  expect(text).toMatch(/\/\s*s1 .*s3 .*\/cart\s*s2 .*s4 .*From s2: press Next/s);
});

test("the keyboard filters findings by severity and by kind", async () => {
  await page.locator("#severity-all").focus();
  await page.keyboard.press("ArrowRight");
  expect(await shown()).toEqual(["overlap-0a1b2c3d"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  expect(await shown()).toEqual([]);
  expect(await page.getByText("No finding matches").isVisible()).toBe(true);
  await page.locator("#severity-all").press("Space");
  expect(await shown()).toEqual(["raw-text-1"]);
  await page.locator("#kind-all").press("Space");
});

test("it filters by new and known", async () => {
  await page.locator("#baseline-known").check();
  expect(await shown()).toEqual(["overlap-2"]);
  await page.locator("#baseline-new").check();
  expect(await shown()).toEqual(["raw-text-1", "overlap-0a1b2c3d"]);
  await page.locator("#baseline-all").check();
});

test("a finding is copied as an issue or as a prompt", async () => {
  const card = page.locator("#raw-text-1");
  for (const [sort, start] of Object.entries({ issue: "## ", prompt: "Fix a bug" })) {
    await card.locator(`[data-copy=${sort}]`).click();
    await card.getByText(`Copied the ${sort}`).waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect([copied.startsWith(start), copied.includes(TRAP), copied.includes("raw-text-1")]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

test("a finding's box sits on its place in the whole screen, also on a phone", async () => {
  const card = page.locator("#findings .finding").first();
  expect(await card.locator(".boxed").isVisible()).toBe(false);
  await card.getByText("Previous picture").press("Enter");
  for (const width of [1280, 375]) {
    await page.setViewportSize({ width, height: 800 });
    const [picture, box] = [
      await card.locator(".boxed img").boundingBox(),
      await card.locator(".boxed i").boundingBox(),
    ];
    const scale = picture.width / 1280;
    expect(Math.abs(box.x - picture.x - 100 * scale)).toBeLessThan(3);
    expect(Math.abs(box.y - picture.y - 100 * scale)).toBeLessThan(3);
    expect(Math.abs(box.width - 200 * scale)).toBeLessThan(3);
  }
  await expect.poll(() => card.locator(".boxed img").evaluate((image) => image.naturalWidth)).toBe(1280);
});

test("it follows the system's theme until another is chosen", async () => {
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).color)[0]) > 128);
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await isDark()).toBe(true);
  await page.locator("#theme-light").press("Space");
  expect(await isDark()).toBe(false);
});

test.each([["--sweep"], ["--dark", "--device", "iphone", "--a11y"]])(
  "proofwalk finds nothing in it with %s",
  async (...flags) => {
    const { data } = await proofwalkJson([
      "explore",
      await runFolder(LONG),
      "--max-steps",
      "0",
      "--no-confirm",
      ...flags,
    ]);
    expect(data).toMatchObject({ status: "step_limit", findings: [] });
  },
  240_000,
);
