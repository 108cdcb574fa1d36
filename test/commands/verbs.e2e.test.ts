// Each verb for the web, as a command line on one session in a real browser.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, expect, it } from "vitest";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite({
  "/look.css": (_, response) => response.setHeader("content-type", "text/css").end("\n\n.pale { color: #eee }"),
  "/other": "<h1>Elsewhere</h1>",
  "/": `<link rel="stylesheet" href="/look.css"><style>@media (prefers-color-scheme: dark) { #night { display: block !important } }</style>
    <p id="out" role="status">Ready</p> <p class="pale">Small print</p> <p id="night" hidden>Night</p>
    <button id="pad" style="position: fixed; left: 900px; top: 100px; width: 100px; height: 50px"
      ondblclick="say('twice')" oncontextmenu="say('menu'); return false"
      onpointerdown="since = event.timeStamp" onpointerup="if (event.timeStamp - since > 700) say('held')">Pad</button>
    <a href="#" onmouseenter="say('hovered')">Tip</a> <button disabled>Pay</button>
    <label>Note <input onkeydown="if (event.key === 'Enter') say('sent ' + value)"></label>
    <label>Photo <input type="file" onchange="say('got ' + files[0].name)"></label>
    <button onclick="say('named ' + prompt('Name?'))">Rename</button>
    <button onclick="navigator.geolocation.getCurrentPosition(({ coords }) => say('at ' + coords.latitude))">Locate</button>
    <button onclick="console.warn('careful'); console.error('broke'); say('Invalid input\\x1b[2J')">Fail</button>
    <p draggable="true">Card</p> <p ondragover="return false" ondrop="say('dropped')">Tray</p>
    <div aria-label="Rows" role="list" id="rows" style="height: 100px; overflow: auto"></div> <div style="height: 1500px"></div> <p>The end</p>
    <script>
      var since; const say = (text) => (out.textContent = text);
      for (let n = 1; n <= 40; n++) rows.insertAdjacentHTML("beforeend", '<div role="listitem" style="height: 25px">Row ' + n + "</div>");
      window.__proofwalk = { cart: { items: 2 } };
    </script>`,
});
const cwd = scratch();
const run = (...line: string[]) => proofwalk([...line, "--session", "v"], { cwd });

beforeAll(async () => {
  writeFileSync(join(cwd, "cat.png"), "");
  await proofwalk(["session", "open", site.url, "--as", "v", "--no-checks"]);
});
afterAll(async () => {
  await proofwalk(["session", "close", "v"]);
  await site.close();
});

it.each<[string[], RegExp, number?]>([
  [["describe", "--filter", "pay"], /^[^\n]*\n(?!.*Rename).*button "Pay" \[disabled\]/s],
  [["snapshot", "--all", "--filter", "night"], /"Night" \[hidden\]/],
  [["snapshot", "--depth", "1"], /^(?!.*Row 2).*--depth/s],
  [["find", "Pad"], /^1 match.*\ne\d+ button "Pad" at 900,100 size 100x50$/],
  [["find", "Renam3"], /^not_found.*Nearest.*Rename/, 4],
  [["at", "950,125"], /^e\d+ button "Pad"/],
  [["source"], /<p class="pale">Small print/],
  [["inspect", "Small print", "--highlight"], /Saved .*\.png.*Parent: body.*\.pale \(.*look\.css:3\) \{ color: /s],
  [["check", "--fail-on", "low"], /low-contrast.*Small print/, 2],
  [["press", "Pad", "--double"], /^changed.*twice/s],
  [["click", "Pad", "--right"], /^changed.*menu/s],
  [["tap", "Pad", "--long"], /^changed.*held/s],
  [["hover", "Tip"], /^changed.*hovered/s],
  [["press", "Pay"], /^rejected.*disabled/, 3],
  [["press", "e9999"], /^(stale|not_found)/, 4],
  [["set", "Note", "blue"], /^changed/],
  [["type", " mug"], /^changed.*blue mug/s],
  [["key", "enter"], /^changed.*sent blue mug/s],
  [["act", "key:Backspace*4", "expect:Note=blue"], /^changed: all 2 steps.*Backspace 4 times.*= "blue"/s],
  [["key", "Backspace", "--times", "9"], /^changed.*only 4 of them/],
  [["drag", "Card", "Tray"], /^changed.*dropped/s],
  [["upload", "cat.png", "--in", "Photo"], /^changed.*got cat\.png/s],
  [["press", "Rename"], /^changed.*prompt dialog "Name\?"/],
  [["dialog", "accept", "Ada"], /^changed.*named Ada/s],
  [["permission", "geolocation", "grant"], /^changed/],
  [["location", "-33.5,151"], /^changed/],
  [["act", "press:Locate", "wait:at -33.5"], /^changed: all 2 steps done/],
  [["appearance", "dark"], /^changed.*Night/s],
  [["state", "set", "cookie", "theme", "dark"], /^changed/],
  [["state", "get", "cookie"], /^"theme" = "dark"$/],
  [["state", "set", "app", "cart", '{"items":3}'], /^changed/],
  [["state", "get", "app", "cart"], /^"cart" = \{"items":3\}$/],
  [["press", "Fail"], /^changed.*! console error: "broke".*"Invalid input"/s],
  [["logs", "--level", "error"], /^[^\n]*error "broke"[^\n]*$/],
  [["logs", "--since-last"], /^No new log lines/],
  [["wait", "Dashboard|!Invalid@20"], /^rejected.*"Invalid input"/, 3],
  [["wait", "Pay|Rename"], /^satisfied.*button "Rename"/],
  [["gone", "Loading"], /^satisfied/],
  [["expect", "Dashboard", "absent"], /^satisfied/],
  [["expect", "id:night", "text", "Day", "--timeout", "0"], /^(?!satisfied).*"Night"/, 3],
  [["scroll", "0,5000", "--in", "Rows"], /^changed.*\b900\b/],
  [["scroll", "down", "--in", "Rows"], /^no_effect/, 3],
  [["scroll", "up", "--in", "Rows", "--until", "Row 2"], /^changed/],
  [["swipe", "up"], /^changed/],
  [["reveal", "The end"], /^changed/],
  [["open", "/other"], /^changed.*Elsewhere/s],
  [["back"], /^changed.*Small print/s],
])("%j", async (line, text, code = 0) => {
  const { exit, stdout, stderr } = await run(...line);
  expect(stdout || stderr).toMatch(text);
  expect(exit).toBe(code);
  expect(stderr).not.toMatch(/^step \d+ of/m);
});

it("captures the whole page, a close-up, and numbers that can be pressed", async () => {
  const size = async (...flags: string[]) => {
    await run("capture", "--out", "a.png", ...flags);
    return sharp(readFileSync(join(cwd, "a.png"))).metadata();
  };
  expect((await size("--full")).height).toBeGreaterThan(1800);
  expect(await size("--zoom", "Pad")).toMatchObject({ width: 4 * 132, height: 4 * 82 });
  expect((await run("at", "px:264,164")).stdout).toMatch(/^e\d+ button "Pad"/);
  const mark = /^(\d+): e\d+ button "Pad"/m.exec((await run("capture", "--annotate")).stdout)?.[1];
  expect((await run("press", `mark:${mark}`, "--double")).stdout).toMatch(/^changed.*twice/s);
  expect((await run("at", "px:950,125")).stdout).toMatch(/^e\d+ button "Pad"/);
});
