import { afterAll, expect, test } from "vitest";
import { serveSite } from "../support/site.js";
import { explored } from "./explored.js";

const link = (name) => `<p><a style="padding:12px" href="/${name}">The ${name} page</a>`;
const redirect = (to) => (_, response) => response.writeHead(302, { location: to }).end();
const site = await serveSite({
  "/": ["loop", "dialogs", "popups", "feed", "tall", "last"].map(link).join(""),
  "/loop": redirect("/loop"),
  "/dialogs": `<button onclick="for (;;) alert('Again')">Begin</button>`,
  "/popups": `<button onclick="for (let n = 0; n < 30; n++) window.open('/popup')">Open all</button>`,
  "/popup": "<h1>A popup</h1>",
  "/feed": `<script>
    const more = () => document.body.insertAdjacentHTML("beforeend", '<p style="height:2000px">Post ' + Math.random().toString(36).replace(/\\d/g, ""));
    onload = onscroll = more</script><h1>Feed</h1>`,
  "/tall": '<h1>Tall</h1><div style="height:50000px"></div><p>The end',
  "/last": "<p>Total: $NaN",
});
afterAll(() => site.close());

test("a redirect loop, storms of dialogs and popups, an endless feed and a 50,000-pixel page do not end the walk", {
  timeout: 300_000,
}, async () => {
  const { report } = await explored(site.url, "--max-steps", "60");
  expect(report.status).toBe("completed");
  expect(report.findings.map(({ kind }) => kind).sort()).toEqual(["failed-request", "raw-text"]);
  expect(report.coverage.notes.join()).toContain("kept bringing more");
});
