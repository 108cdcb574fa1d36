import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

const account = ({ colour = "#ddd", opens = "more.hidden=false", label = "Details", rows = true } = {}) => `
  <style>.note{color:${colour}}</style><h1>Account</h1><p>Welcome back</p><p>Your plan renews soon</p>
  <p>Invoices are sent by mail</p><p>Support is open daily</p><p>Thanks for staying</p>
  <button onclick="${opens}">${label}</button>
  <div id="more" hidden>${rows ? '<h2>Billing</h2><p>Card on file</p><p class="note">Renews in May</p>' : "<p>Try later</p>"}</div>`;

const run = join(scratch(), "run");
beforeAll(async () => {
  site.routes["/"] = account();
  const { data } = await proofwalkJson(["explore", site.url, "--out", run]);
  expect(data.findings.map(({ kind }) => kind)).toEqual(["low-contrast"]);
}, 120_000);

test.each([
  ["the same build", account(), 2, "still_there", /too faint/],
  ["another faint colour", account({ colour: "#ccc" }).replace(".note{", "p.note{"), 2, "still_there", /too faint/],
  ["a dark colour", account({ colour: "#333" }), 0, "fixed", /now passes/],
  ["a button with another name", account({ label: "More" }), 3, "not_reached", /not_found/],
  ["a button that no longer opens it", account({ opens: "" }), 3, "not_reached", /had no effect/],
  ["content that did not load", account({ rows: false }), 3, "not_reached", /does not show/],
])("%s", async (_, page, exit, state, why) => {
  site.routes["/"] = page;
  const reply = await proofwalkJson(["recheck", run]);
  expect(reply).toMatchObject({ exit, data: { findings: [{ state, why: expect.stringMatching(why) }] } });
  expect(existsSync(reply.data.findings[0].picture)).toBe(true);
});

test("--target is another build, and one that is down is never fixed", async () => {
  site.routes["/"] = account();
  const other = await serveSite({ "/": account({ colour: "#333" }) });
  const fixed = await proofwalk(["recheck", run, "1", "--target", other.url]);
  expect(fixed).toMatchObject({ exit: 0, stdout: expect.stringMatching(/^1 finding: 1 fixed\./) });
  await other.close();
  const down = await proofwalk(["recheck", run, "--target", other.url]);
  expect(down).toMatchObject({ exit: 3, stdout: expect.stringContaining("1 could not get there") });
});

test("a way that was shortened to an earlier screen with the same defect can prove the fix", async () => {
  const page = (colour) => `<h1 style="color:${colour}">Tasks</h1><button onclick="more.hidden=false">Show</button>
    <div id="more" hidden><h2>Today</h2><p>Buy milk</p><p>Call home</p><p>Water the plants</p></div>`;
  site.routes["/tasks"] = page("#ddd");
  const folder = join(scratch(), "run");
  await proofwalk(["explore", `${site.url}/tasks`, "--out", folder]);
  const file = join(folder, "report.json");
  const report = JSON.parse(readFileSync(file, "utf8"));
  const [finding] = report.findings;
  expect(finding.screens).toHaveLength(2);
  // As after a replay that found the later screen's defect with no steps at all.
  finding.screen = report.screens.at(-1).id;
  writeFileSync(file, JSON.stringify(report));
  site.routes["/tasks"] = page("#333");
  expect((await proofwalk(["recheck", folder])).stdout).toMatch(/^1 finding: 1 fixed/);
}, 120_000);

test("errors are fixed only where their page and their step were reached, and only if they were confirmed", async () => {
  const orders = (script, press, ...rows) => `<title>Shop</title><h1>Orders</h1><p>Your recent orders</p>
    <ul>${rows.map((row) => `<li>${row}`).join("")}</ul><script>${script}</script>
    <button onclick="${press}">Details</button><div id="more"></div>`;
  const mended = orders("", "more.append('Paid by card')", "Lamp", "Rug");
  const login = "<form><input aria-label=Navn><input aria-label=Passord type=password></form>";
  site.routes["/orders"] = orders("fetch('/none'); null.id", "null.paid", "Mug", "Teapot");
  const folder = join(scratch(), "run");
  await proofwalk(["explore", `${site.url}/orders`, "--out", folder]);
  const states = async (page) => {
    site.routes["/orders"] = page;
    const { data } = await proofwalkJson(["recheck", folder]);
    return data.findings.map(({ state }) => state).join();
  };
  expect(await states(mended)).toBe("fixed,fixed,fixed");
  expect(await states(orders("", "more.append('Paid')", "Tomt"))).toBe("not_reached,not_reached,not_reached");
  expect(await states(orders("", `more.innerHTML='${login}'`, "Mug", "Teapot"))).toBe("not_reached,fixed,fixed");
  expect(await states(`${mended}<script src="/lost.js"></script>`)).toBe("not_reached,not_reached,not_reached");
  const file = join(folder, "report.json");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll('"confirmed"', '"not_replayed"'));
  expect(await states(mended)).toBe("not_reached,not_reached,not_reached");
}, 120_000);
