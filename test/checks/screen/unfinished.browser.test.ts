import { describe, expect, test } from "vitest";
import { useBrowser } from "../inspect.js";

let release: (() => void) | undefined;
const app = useBrowser({
  routes: {
    "/orders": (_request, response) => {
      release = () => response.end("Three orders");
    },
  },
});
const STYLE =
  "<style>@keyframes turn{to{transform:rotate(360deg)}}.spinner,.logo{width:30px;height:30px;border:3px dotted;animation:turn 1s infinite}</style>";
const SPINNER = `${STYLE}<div class="spinner"></div>`;
const kindsOn = async (html) => (await app.inspect(html)).findings.map(({ kind }) => kind);

describe("blank-screen", () => {
  test.each([
    ["an app that drew nothing", `<div id="root"></div>`],
    [
      "a gradient, beside a picture that was held back",
      `<body style="margin:0;height:100vh;background:url(https://pictures.example/photo?w=800),linear-gradient(#fff 9%,#ccd)">`,
    ],
    [
      "content under a cover that never lifts",
      `${"<p>Order</p>".repeat(5)}<div style="position:fixed;inset:0;background:#fff"></div>`,
    ],
  ])("fires on %s", async (_name, html) => {
    expect((await app.inspect(html)).of("blank-screen")).toMatchObject([
      { severity: "high", measured: "nothing is drawn on its background (#ffffff)" },
    ]);
  });

  test.each([
    ["one word", "<p>Done</p>"],
    ["a shape", `<div style="width:40px;height:40px;background:red"></div>`],
    ["an empty canvas to draw on", `<canvas width="600" height="400"></canvas>`],
  ])("is quiet on %s", async (_name, html) => {
    expect(await kindsOn(html)).toEqual([]);
  });

  test("an app whose script was held back is not to blame, and the report says so", async () => {
    const { findings, skipped } = await app.inspect(
      `<script src="https://cdn.example/app.js"></script><div id="root"></div>`,
    );
    expect(findings).toEqual([]);
    expect(skipped).toContainEqual({ kind: "blank-screen", why: expect.stringContaining("held back") });
  });
});

describe("stuck-loading", () => {
  test.each([
    ["a spinner with its caption", `${SPINNER}<p>Loading…</p>`],
    ["words alone", "<h1>Orders</h1><p>Laster inn …</p>"],
    ["a bar with no end", `<progress aria-label="Orders"></progress>`],
  ])("fires once on %s", async (_name, html) => {
    expect((await app.inspect(html)).of("stuck-loading")).toMatchObject([{ severity: "high", places: 1 }]);
  });

  test.each([
    ["a logo that turns", `${STYLE}<div class="logo"></div><p>Welcome</p>`],
    [
      "a bar that shows an amount",
      `<p>Disk</p><div role="progressbar" aria-label="Disk" style="width:60px;height:9px;background:red"></div>`,
    ],
    ["words that only begin so", "<h1>Loading</h1><p>Loading dock 4</p>"],
    ["a sample in a gallery", `<h2>Spinners</h2>${SPINNER}`],
    ["the icon of a state", `<p>Order 7</p><div style="display:flex">${SPINNER}<span>Pending</span></div>`],
    ["the end of an endless list", `<p style="height:3000px">Posts</p>${SPINNER}`],
    ["data that was held back", `${SPINNER}<script>fetch("https://api.example/orders").catch(() => {})</script>`],
  ])("is quiet on %s", async (_name, html) => {
    expect(await kindsOn(html)).toEqual([]);
  });

  test("a slow screen is waited for, and then checked", async () => {
    await app.open(
      `<main>${SPINNER}</main><button onclick="fetch('/orders').then(() => document.querySelector('main').innerHTML = '$NaN')">Load</button>`,
    );
    await app.driver.step({ verb: "press", target: "Load" }, { settleMs: 300 });
    await expect.poll(() => release, { timeout: 60_000 }).toBeDefined();
    const judged = app.judge({ patienceMs: 60_000 });
    setTimeout(() => release(), 500);
    expect((await judged).findings.map(({ kind }) => kind)).toEqual(["raw-text"]);
  });
});
