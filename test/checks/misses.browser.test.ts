import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../executors/web/browser/find.js";
import { isEasyToHit } from "../../src/findings/export/playwright/helpers/isEasyToHit.js";
import { claimFolder } from "../../src/journal/folder.js";
import { Journal } from "../../src/journal/journal.js";
import { ScreenStore } from "../../src/run/record/screen-store.js";
import { scratch } from "../support/scratch.js";
import { useBrowser } from "./inspect.js";

const app = useBrowser();

test("a stack trace is one finding, and an error after a held write is none", async () => {
  const trace = `<pre>TypeError: Cannot read properties of undefined (reading 'id')\n    at show (/app/${"orders/".repeat(40)}a.js:12:9)</pre>`;
  expect((await app.inspect(`<nav><a href="/">Shop</a></nav>${trace}`)).findings).toMatchObject([
    { kind: "error-page", severity: "high" },
  ]);
  const fails = `fetch('https://api.example/pay', { method: 'POST' }).catch(() => document.body.innerHTML = '<h1>Something went wrong</h1>')`;
  await app.open(`<button onclick="${fails}">Go on</button>`);
  await app.press("Go on");
  expect(await app.judge()).toMatchObject({
    findings: [],
    skipped: expect.arrayContaining([expect.objectContaining({ kind: "error-page" })]),
  });
});

test("numbers make a new screen only on a start page, or where they break the layout", async () => {
  const book = new ScreenStore(Journal.begin(claimFolder(scratch()), { mission: "", target: "", planner: "hand" }), {});
  const screenOf = async (total, { start = false } = {}) => {
    await app.open(`<div style="width:90px;overflow:hidden">${total}</div>`);
    if (start) book.noteStart(app.driver);
    return book.identify({ driver: app.driver, observation: await app.driver.observe(), repainted: "nothing" });
  };
  const screens = [await screenOf(9), await screenOf(100), await screenOf("1".repeat(18)), await screenOf(7)];
  expect([...screens, await screenOf(8, { start: true })]).toEqual(["s1", "s1", "s2", "s1", "s3"]);
});

test("the exported test of a small target agrees with the check", async () => {
  const dot = (size, more = "") =>
    `<button class="t" aria-label="Go" style="width:${size}px;height:${size}px;padding:0;border:0;${more}"></button>`;
  const link = (href, size) =>
    `<a class="t" href="${href}" aria-label="Go" style="display:inline-block;width:${size}px;height:${size}px"></a>`;
  const rows = [
    dot(10),
    dot(14),
    dot(18) + dot(18),
    `${dot(18)}<span class="t" role="tab" aria-label="Go" style="display:inline-block;width:18px;height:18px"></span>`,
    dot(30) + dot(30),
    dot(10, "position:relative").replace('"t"', '"t wide"'),
    link("/a", 10) + link("/a", 40),
    `Read ${link("/b", 10)} this`,
    `<label><input class="t" type="checkbox" style="appearance:none;width:9px;height:9px"> Agree</label>`,
  ];
  const style = `<style>div{height:60px}.wide::after{content:"";position:absolute;inset:-10px}</style>`;
  let count = 0;
  const html =
    style +
    rows.map((row) => `<div>${row.replace(/class="t/g, (start) => `id="c${count++}" ${start}`)}</div>`).join("");
  const { sightings } = await app.inspect(html);
  const fired = sightings.filter(({ kind }) => kind === "small-target").map(({ elements }) => elements[0].selector);

  const browser = await chromium.launch({ executablePath: (await findBrowser()).path });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(app.site.page(html));
  const red = [];
  for (let n = 0; n < count; n++) if (!(await isEasyToHit(page.locator(`#c${n}`), "mouse"))) red.push(`#c${n}`);
  expect(red).toEqual(["#c0", "#c2", "#c3", "#c4", "#c5"]);
  expect(fired.sort()).toEqual(red);
  expect(await isEasyToHit(page.locator("#c1"), "finger")).toBe(false);
});
