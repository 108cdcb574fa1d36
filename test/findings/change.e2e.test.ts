import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { homePath } from "../../src/core/paths.js";
import { compareShots } from "../../src/findings/change/compare.js";
import { takeShot } from "../../src/findings/change/shot.js";
import { decode } from "../../src/image/raster.js";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { fakeApp, node } from "../support/fake-app.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

describe("before and after, in separate processes", () => {
  const page = (total, more = "") => `<h1>Basket</h1><input autofocus aria-label="Code">
    <p id="clock"></p><script>setInterval(() => clock.textContent = "Now " + Date.now() / 1000, 500)</script>
    <div style="width:20px;height:20px;border:4px solid;border-top-color:#fff;border-radius:50%;animation:turn 1s linear infinite"></div>
    <style>@keyframes turn{to{rotate:1turn}}</style><p class="advert">Offer ${Math.random()}</p>
    <button onclick="sum.hidden=false">Sum up</button><div style="height:1200px"></div><p id="sum" hidden>Total: ${total}</p>${more}`;

  test("what moves anyway is no change, and one character below the fold is", async () => {
    site.routes["/basket"] = page("42.00");
    const kept = await proofwalk([
      "before",
      "basket",
      `${site.url}/basket`,
      "--step",
      "press:Sum up",
      "--mask",
      "css:.advert",
    ]);
    expect(kept).toMatchObject({ exit: 0 });

    site.routes["/basket"] = page("42.00");
    const same = await proofwalk(["after", "basket", "--fail-on-change"]);
    expect(same.stdout).toMatch(/^No change\. Left out, since it moves by itself: .*Now/);
    expect(same.exit).toBe(0);

    site.routes["/basket"] = page("42,00");
    const { exit, text, data } = await proofwalkJson(["after", "basket", "--fail-on-change"]);
    expect(exit).toBe(2);
    expect(text).toContain('text "Total: 42.00" → "Total: 42,00"');
    expect(data.regions).toHaveLength(1);
    expect(isAbsolute(data.picture) && text.endsWith(data.picture)).toBe(true);
    const { data: pixels, width } = await decode(data.picture);
    expect(width).toBeGreaterThan(2 * 1280);
    expect(pixels.includes(Buffer.from([225, 20, 45, 255]))).toBe(true);
  });

  test("a password is not stored, and a screen that is not reached is no picture", async () => {
    const url = site.page('<input type="password" aria-label="Pass">');
    const env = { PASS: "birch-9-Lantern" };
    expect((await proofwalk(["before", "login", url, "--step", "set:Pass={{PASS}}"], { env })).exit).toBe(0);
    expect(readFileSync(homePath("before", "login.json"), "utf8")).not.toContain(env.PASS);
    const lost = await proofwalk(["after", "login", site.page("<p>Moved</p>")], { env });
    expect(lost).toMatchObject({ exit: 4, stderr: expect.stringContaining("The screen was not reached") });
  });

  test("an unknown name and a damaged file say what to do", async () => {
    expect((await proofwalk(["after", "nothing"])).stderr).toContain("Run `proofwalk before nothing TARGET` first");
    writeFileSync(homePath("before", "torn.json"), '{"schema_version":1,"rec');
    expect((await proofwalk(["after", "torn"])).stderr).toContain("Run `proofwalk before` again");
  });
});

describe("on a native app", () => {
  const shot = (app) => takeShot(app.driver, { full: true, masks: [] });

  test("the status bar and the caret are no change, and a new look is named", async () => {
    const field = node("textbox", "Name", { focused: true, box: { x: 20, y: 100, width: 200, height: 30 } });
    const save = node("button", "Save", { box: { x: 20, y: 200, width: 120, height: 30 } });
    const app = fakeApp([field, save], { screen: { insets: { top: 47, right: 0, bottom: 34, left: 0 } } });
    const before = await shot(app);
    app.paint.push({ x: 30, y: 15, width: 40, height: 14 }, { x: 30, y: 105, width: 2, height: 20 });
    expect((await compareShots(before, await shot(app))).summary).toBe("No change.");
    app.paint.push(save.box);
    expect((await compareShots(before, await shot(app))).summary).toMatch(
      /in 1 region: button "Save" looks different\.$/,
    );
  });

  test("what moves only afterwards is a change", async () => {
    const app = fakeApp([node("text", "Hello")]);
    const before = await shot(app);
    const { capture } = app.driver.executor;
    let frame = 0;
    app.driver.executor.capture = () => {
      app.paint = [{ x: 100, y: 300, width: 10 + (frame++ % 5), height: 10 }];
      return capture();
    };
    expect(await compareShots(before, await shot(app))).toMatchObject({ changed: true, moving: [] });
  });
});

test("compare takes files of different sizes, and refuses what is no picture", async () => {
  const cwd = scratch();
  const { default: sharp } = await import("sharp");
  const plain = (width, background) => sharp({ create: { width, height: 50, channels: 4, background } });
  await plain(100, "#fff").png().toFile(join(cwd, "a.png"));
  await plain(100, "#0000").png().toFile(join(cwd, "clear.png"));
  await plain(120, "#fff").jpeg().toFile(join(cwd, "b.jpg"));
  writeFileSync(join(cwd, "text.png"), "hello");
  const compare = (...args) => proofwalk(["compare", ...args], { cwd });
  expect((await compare("a.png", "clear.png")).stdout).toMatch(/^No change\.\n/);
  expect((await compare("a.png", "b.jpg", "--out", "out/d.png")).stdout).toContain("size from 100x50 to 120x50");
  expect(existsSync(join(cwd, "out/d.png"))).toBe(true);
  expect(await compare("a.png", "text.png")).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("cannot be read as a picture"),
  });
  expect((await compare("a.png", "b.jpg", "--out", "a.png")).exit).toBe(64);
});
