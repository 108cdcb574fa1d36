// Ids, baselines and ignores as a user meets them: between two runs of the CLI.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const cwd = scratch();
const reportOf = (run) => JSON.parse(readFileSync(join(cwd, run, "report.json"), "utf8"));

function orders({ order, hash, above = "", below = "" }) {
  return `<!doctype html><title>Order ${order}</title><style>${above && "h1{margin:0}\n"}.when{color:#aaa}.tag{width:70px;overflow:hidden;white-space:nowrap}</style>
    ${above}<main id="ember${order}"><p class="when css-${hash}">Placed at ${new Date(order * 1e7).toISOString()}</p>
    <p class="total">${order} items for $NaN</p><p class="tag">Parcel ${order} is on its way to you</p>
    <img class="photo" src="/photos/${hash}.png?t=${order}" alt="Item ${order}" width="80" height="80">
    <button class="remove" id="remove-${order}" style="width:40px;height:40px"></button>${below}</main>
    <script>fetch("/api/orders/${order}/events?since=${Date.now()}"); throw new Error("No order ${order} at " + location.href)</script>`;
}

async function explore(page, ...flags) {
  const site = await serveSite({ "/": page });
  const run = await proofwalk(["explore", site.url, "--max-steps", "0", ...flags], { cwd });
  await site.close();
  return run;
}

let second: Awaited<ReturnType<typeof explore>>;
beforeAll(async () => {
  const mended = `<style>.gone{color:#ccc}</style><p class="gone">Gift wrapped</p>`;
  await explore(orders({ order: 17, hash: "9f3a1c7e", below: mended }), "--out", "first");
  const edited = {
    above: `<header><h1>Shop</h1><p>New this week</p></header>`,
    below: `<p class="to">Hello, {{name}}</p>`,
  };
  const flags = ["--no-confirm", "--out", "second", "--baseline", "first", "--fail-on", "high"];
  second = await explore(orders({ order: 48211, hash: "b20d44a1", ...edited }), ...flags);
}, 240_000);

test("ids survive another port, other data, a timestamp and unrelated edits", () => {
  const known = reportOf("second").findings.filter(({ baseline }) => baseline === "known");
  expect(known.map(({ kind }) => kind).sort()).toEqual(
    "broken-image clipped-text failed-request low-contrast page-error raw-text unnamed-control".split(" "),
  );
});

test("what was added is new, what was mended is gone, and only the new counts for --fail-on", async () => {
  const { findings, baseline } = reportOf("second");
  expect(findings.filter((finding) => finding.baseline === "new")).toMatchObject([
    { summary: expect.stringContaining("Hello") },
  ]);
  expect(baseline).toMatchObject({ gone: [{ summary: expect.stringContaining("Gift wrapped") }], notReached: [] });
  expect(findings).toContainEqual(expect.objectContaining({ severity: "high", baseline: "known" }));
  expect(second.exit).toBe(0);
  expect((await proofwalk(["report", "second", "--fail-on", "medium"], { cwd })).exit).toBe(2);
});

test("the config sets a finding apart, with its reason", async () => {
  const { id } = reportOf("second").findings.find(({ baseline }) => baseline === "new");
  writeFileSync(
    join(cwd, "proofwalk.config.json"),
    JSON.stringify({ ignore: [{ id, reason: "A preview of a letter" }] }),
  );
  expect((await proofwalk(["report", "second", "--fail-on", "low"], { cwd })).exit).toBe(0);
  expect(readFileSync(join(cwd, "second", "report.md"), "utf8")).toContain("A preview of a letter");
});

test("the report names the checks that could not run", () => {
  expect(readFileSync(join(cwd, "first", "report.md"), "utf8")).toMatch(/unsafe-area.*has no safe area/);
});

test("a baseline with a field missing is refused before the run", async () => {
  const report = reportOf("first");
  report.findings[0].screens = undefined;
  writeFileSync(join(cwd, "edited.JSON"), JSON.stringify(report));
  expect(await explore("<p>Shop</p>", "--baseline", "edited.JSON")).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining('"findings[0].screens" is missing'),
  });
});
