// What is true of a screen only for a moment, or only of what is out of use, is no finding.
import { expect, test } from "vitest";
import { groupSightings } from "../../src/checks/group.js";
import { useBrowser } from "./inspect.js";

const app = useBrowser();

const TIP = '<p id="tip" style="background:#222;color:#fff;width:200px;padding:8px">Deploy the flows</p>';

test("text that a script is fading is exempt, and the same text at rest is faint", async () => {
  const fade = "<script>setInterval(() => { tip.style.opacity = 0.2 + (Date.now() % 9973) / 99730 }, 5)</script>";
  expect((await app.inspect(TIP + fade)).of("low-contrast")).toEqual([]);
  expect((await app.inspect(`${TIP}<style>#tip{opacity:.25}</style>`)).of("low-contrast")).toHaveLength(1);
});

test("a picture from the middle of a fade that has ended since proves nothing", async () => {
  await app.open(`${TIP}<style>#tip:not(:target){opacity:.25}</style><a href="#tip">Show it</a>`);
  const capture = await app.driver.capture();
  await app.press("Show it");
  expect((await app.judge({ capture })).of("low-contrast")).toEqual([]);
});

test("text under a shade is not faint, and translucent text on a picture is", async () => {
  const page = `<body style="background:linear-gradient(#ddd,#eee)"><p>Flow one</p><p style="opacity:.8">Search the nodes</p>
    <p style="opacity:.2">Small print</p>`;
  const shade = '<div style="position:absolute;width:9px;height:9px;box-shadow:0 0 0 5000px #999b"></div>';
  expect((await app.inspect(page + shade)).findings).toEqual([]);
  expect((await app.inspect(page)).findings).toMatchObject([{ elements: [{ text: "Small print" }] }]);
});

test("an app that draws itself while it is measured is measured again, and pictured as it is then", async () => {
  const drawn = `<p style=color:#bbb>Late print</p><button>Deploy</button>`;
  const { findings, facts } = await app.inspect(`<main style="height:200px;overflow:auto"
    onscroll="document.body.innerHTML = '${drawn}'"><p style="height:900px">Starting</p><p style="color:#ccc">Splash</p></main>`);
  expect(facts.texts.map(({ name }) => name)).toEqual(["Late print", "Deploy"]);
  expect(findings).toMatchObject([{ elements: [{ text: "Late print" }] }]);
});

test("an app under its loading screen is waited for, and what lies under that gets no box", async () => {
  const page = `<button style="padding:20px"></button><div id="splash" style="position:absolute;inset:0;background:#eee">
    <p class="loading-bar-label">Loading plugins</p></div>`;
  const { sightings } = await app.inspect(page);
  const groups = groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting })));
  expect(groups.map(({ finding, marked }) => `${finding.kind} ${marked.length}`)).toEqual([
    "stuck-loading 1",
    "unnamed-control 0",
  ]);
  expect(
    (await app.inspect('<p class="loading-note">Loading dock</p><button style="padding:20px">Book</button>')).findings,
  ).toEqual([]);
});

test("only what a dialog's scroller shows gets a box", async () => {
  const row =
    '<p class="row" style="height:40px;margin:0;width:90px;overflow:hidden;white-space:nowrap;color:#bbb">A name that is far too long</p>';
  const { sightings } = await app.inspect(`<p style="height:2000px">Page</p><dialog style="padding:0">
    <div style="height:120px;overflow:auto">${row.repeat(9)}</div></dialog><script>document.querySelector("dialog").showModal()</script>`);
  const groups = groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting })));
  expect(groups.map(({ finding, marked }) => [finding.kind, finding.places, marked.length]).sort()).toEqual([
    ["clipped-text", 9, 3],
    ["low-contrast", 9, 3],
  ]);
});

test("a template in an accessible name is found", async () => {
  const { findings } = await app.inspect('<button aria-label="Download {{what}}" style="padding:12px">↓</button>');
  expect(findings).toMatchObject([{ kind: "raw-text", summary: expect.stringContaining("Download {{what}}") }]);
});
