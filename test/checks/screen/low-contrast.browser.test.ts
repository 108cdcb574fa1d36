import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cases, useBrowser } from "../inspect.js";

const sheet = (css) => (_request, response) => response.writeHead(200, { "content-type": "text/css" }).end(css);
const app = useBrowser({ routes: { "/site.css": sheet("body { color: #222 }\n\n.hint {\n  color: #aaa;\n}") } });
const photo = (colour) =>
  `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='400' height='60'><rect width='400' height='60' fill='${colour}'/></svg>`;
const over = (colour, text) =>
  `<img alt="" src="${photo(colour)}"><p style="position:absolute;top:30px;left:50px;color:${text}">Summer sale</p>`;

describe("on rendered pixels", () => {
  cases(app, "low-contrast", {
    style: "@keyframes pulse{50%{opacity:.1}}",
    fires: {
      "grey on white": `<p style="color:#999">Delivery in two days</p>`,
      "a ratio just under the limit": `<p style="color:#777">Delivery in two days</p>`,
      "a translucent colour": `<p style="color:rgba(0,0,0,.35)">Delivery in two days</p>`,
      "a faded ancestor": `<div style="opacity:.35"><p>Delivery in two days</p></div>`,
      "a faded button": `<button style="opacity:.4;background:#036;color:#fff;border:0">Send order</button>`,
      "a filter": `<p style="filter:opacity(.3)">Delivery in two days</p>`,
      "a colour in oklch": `<p style="color:oklch(.8 .05 250)">Delivery in two days</p>`,
      "the pale end of a gradient": `<p style="width:160px;color:#fff;background:linear-gradient(90deg,#003,#fff 70%)">Delivery in two days</p>`,
      "white over a pale image": over("wheat", "white"),
      "black over a dark image": over("navy", "black"),
      "a shadow that muddies it": `<p style="color:#6a6a6a;text-shadow:2px 1px 3px #999,-2px 1px 3px #999,2px -1px 3px #999,-2px -1px 3px #999">Summer sale on all mugs</p>`,
      "a code sample that cannot be read": `<pre style="color:#333;background:#222">npm install</pre>`,
      "white on white": `<p style="color:#fff">Your order is late</p>`,
      "a field's value": `<input aria-label="Town" value="Bergen, Norway" style="color:#ccc;font-size:16px">`,
      "a field's invisible value": `<input aria-label="Town" value="Bergen" style="color:#fff;background:#fff">`,
      "a placeholder": `<style>#p::placeholder{color:#ddd}</style><input id="p" placeholder="Your town" style="font-size:16px">`,
      "text in a shadow root": `<div><template shadowrootmode="open"><p style="margin:0;color:#fff;background:linear-gradient(#eee,#ccc)">Inside</p></template></div>`,
      "text in a frame": `<iframe title="Note" height="60" srcdoc="<p style='color:%23bbb;color:silver'>Framed note</p>"></iframe>`,
    },
    quiet: {
      "a ratio just over the limit": `<p style="color:#767676">Delivery in two days</p>`,
      "thin small type": `<p style="color:#767676;font:100 10px serif">Delivery in two days</p>`,
      "large type at 3:1": `<p style="color:#949494;font-size:24px">Summer sale</p>`,
      "bold type of 14 pt": `<b style="color:#949494;font-size:14pt">Summer sale</b>`,
      "white over a dark image": over("navy", "white"),
      "white over a dark pseudo-element": `<style>#d::before{content:"";position:absolute;inset:0;background:#123;z-index:-1}</style><p id="d" style="color:#fff">Summer sale</p>`,
      "white on a dark gradient": `<p style="color:#fff;background:linear-gradient(#003,#306)">Summer sale</p>`,
      "a shadow that sets it off": `<p style="color:#fff;text-shadow:0 0 2px #000,1px 1px #000,-1px -1px #000,1px -1px #000,-1px 1px #000">Summer sale</p>`,
      "an inverted page": `<p style="filter:invert(1);color:#000;background:#fff">Summer sale</p>`,
      "text that is filled by a gradient": `<b style="background:linear-gradient(#003,#306);background-clip:text;color:transparent">Summer sale</b>`,
      "a disabled button": `<button disabled style="color:#ccc">Send order</button>`,
      "a link that is disabled by a class": `<a class="page-link disabled" href="#" style="color:#ccc">Previous</a>`,
      "the label of a disabled field": `<label style="color:#ccc">Town <input disabled></label>`,
      "what names a disabled widget": `<span id="n" style="color:#ccc">Town</span><div role="textbox" aria-labelledby="n" aria-disabled="true"></div>`,
      "a separator": `<p style="color:#ddd">/ · |</p>`,
      "an ornament with a stray letter": `<p style="color:#ddd">~~~~~~~~o~~~~~~~~o~~~~~~~~</p>`,
      "a glow that lifts a dark background": `<p style="color:#111;background:#707070;text-shadow:0 0 4px #fff">Summer sale on all mugs</p>`,
      "a letter that serves as an icon": `<button aria-label="Close" style="color:#bbb">x</button>`,
      "a highlighted code sample": `<pre>let a; <span style="color:#999">// a comment</span></pre>`,
      "a logo": `<a class="site-logo" href="/" style="color:#fc0">Sunny</a>`,
      "screen-reader text": `<p style="position:absolute;width:1px;height:1px;overflow:hidden;color:#eee">Skip to content</p>`,
      "text that is hidden from everyone": `<p aria-hidden="true" style="color:#fff">Spacer text</p>`,
      "text under an opaque cover": `<p style="color:#bbb">Old note</p><div style="position:absolute;inset:0;background:#fff"></div>`,
      "text under a veil": `<p style="color:#fff;background:#036">Sales</p><div style="position:absolute;inset:0;background:#fffb"></div>`,
      "a gradient under a veil": `<p style="color:#fff;background:linear-gradient(#036,#048)">Sales</p><div style="position:absolute;inset:0;background:#fffb"></div>`,
      "text under a dark veil": `<p style="color:#666">Sales</p><div style="position:absolute;inset:0;background:#0006"></div>`,
      "text that is fading": `<p style="opacity:.3;animation:pulse 90s infinite">Saving</p>`,
      "a closed disclosure": `<details><summary>More</summary><p style="color:#ccc">Hidden note</p></details>`,
      "white over a picture that was held back": `<p style="color:#fff;background:url(https://pictures.example/hero.jpg)">Summer sale</p>`,
    },
  });
});

test("one rule that makes 40 faint labels is one finding, with the rule and its line", async () => {
  const labels = Array.from(
    { length: 40 },
    (_, n) => `<li style="background:${n % 2 ? "#fff" : "#f4f4f4"}"><span class="hint">Label ${n}</span>`,
  );
  const found = (await app.inspect(`<link rel="stylesheet" href="/site.css"><ul>${labels.join("")}</ul>`)).of(
    "low-contrast",
  );
  expect(found).toHaveLength(1);
  expect(found[0]).toMatchObject({ places: 40, severity: "medium", expected: "at least 4.5:1" });
  expect(found[0].measured).toMatch(/^2\.11:1, #aaaaaa on #f4f4f4/);
  expect(found[0].cause).toEqual({ rule: ".hint { color: #aaa }", source: expect.stringMatching(/site\.css:[34]$/) });
});

test.each([
  ["a rule with several selectors", `h2,p{color:#bbb}`, ["h2 { color: #bbb }"]],
  [
    "a rule that repeats the colour around it",
    `main{color:#bbb}.b{color:#bbb}`,
    [".b { color: #bbb }", "main { color: #bbb }"],
  ],
  [
    "the rules that set a component's variable",
    `h2,p{color:var(--ink)}.a{--ink:#bbb}.b{--ink:#ccc}`,
    [".a { --ink: #bbb }", ".b { --ink: #ccc }"],
  ],
  [
    "the rule that picks a token of the theme",
    `:root{--pale:#bbb}.b{color:var(--pale)}`,
    [".b { color: var(--pale) }"],
  ],
  [
    "the worst of the rules that pick one token",
    `:root{--pale:#bbb}.a{color:var(--pale)}.b{color:var(--pale);background:#eee}`,
    [".b { color: var(--pale) }"],
  ],
  ["the rule above a variable with no value", `main{color:#bbb}.b{--own: ;color:var(--own)}`, ["main { color: #bbb }"]],
  [
    "a gradient, not the colour under it",
    `.b{color:#fff;background-image:linear-gradient(#ccc,#bbb)}p.b{background-color:#000}`,
    [".b { background-image: linear-gradient(#ccc,#bbb) }"],
  ],
  [
    "one for both ends of a gradient",
    `main{color:#fff;background:#39f linear-gradient(#9cf,#39f 50%)}`,
    ["main { background: #39f linear-gradient(#9cf,#39f 50%) }"],
  ],
  [
    "a background, though a shadow darkens it",
    `.b{color:#fff;background:#f66;text-shadow:0 2px #0002}`,
    [".b { background: #f66 }"],
  ],
])("the cause is %s", async (_name, css, rules) => {
  const { of } = await app.inspect(
    `<style>${css}</style><main><h2 class="a">Orders</h2><p class="b">None yet</p></main>`,
  );
  expect(
    of("low-contrast")
      .map(({ cause }) => cause.rule)
      .sort(),
  ).toEqual(rules.map((rule) => expect.stringContaining(rule.replace("h2", ""))));
});

test("white text blames its background, and faded text its opacity", async () => {
  const { of } = await app.inspect(`<style>a{color:#fff}.go{background:#6c6}.old{opacity:.3}</style>
    <p><a class="go" href="/">Order now</a><div class="old"><p>Last year</p></div>`);
  expect(
    of("low-contrast")
      .map(({ cause }) => cause.rule)
      .sort(),
  ).toEqual([".go { background: #6c6 }", expect.stringMatching(/^\.old { opacity: 0?\.3 }/)]);
});

test("no rule is named for white text on an image that is no background", async () => {
  const { of } = await app.inspect(`<style>div{background:#bbb}</style><div>${over("wheat", "white")}</div>`);
  expect(of("low-contrast").map(({ cause }) => cause)).toEqual([undefined]);
});

test("the id survives other words, another place and a fix that falls short", async () => {
  const first = await app.inspect(`<style>.note{color:#bbb}</style><p class="note">Order 17</p>`);
  const second = await app.inspect(
    `<style>h1{margin:0}\n.note{color:#999}</style><h1>New</h1><div><b class="note">Parcel 9</b></div>`,
  );
  expect(second.of("low-contrast")[0].id).toBe(first.of("low-contrast")[0].id);
});

test("text far down an inner scroller gets a close-up, and the page is left as it was", async () => {
  await app.open(`<main style="height:200px;overflow:auto"><p style="height:900px">Top</p>
    <p style="color:#ccc;background:linear-gradient(#fff,#eee)">Small print</p></main>
    <script>let edits = 0; new MutationObserver(() => edits++).observe(document.body, { subtree: true, attributes: true, childList: true });</script>
    <button onclick="this.textContent = [edits < 3, document.querySelector('main').scrollTop, CSS.highlights.size, document.adoptedStyleSheets.length]">Tell</button>`);
  const { sightings, folder } = await app.judge();
  const [{ picture, elements }] = sightings.filter(({ kind }) => kind === "low-contrast");
  expect(elements[0].box.y).toBeLessThan(230);
  expect(existsSync(join(folder, picture.file))).toBe(true);
  expect((await app.press("Tell")).outcome.diff.lines.join()).toContain("true,0,0,0");
});

test("only the dialog counts while it is open", async () => {
  const { of } = await app.inspect(`<p style="color:#aaa">Behind</p><dialog><p style="color:#bbb">In front</p></dialog>
    <script>document.querySelector("dialog").showModal()</script>`);
  expect(of("low-contrast").map(({ elements }) => elements[0].text)).toEqual(["In front"]);
});

test("a page in the browser's own dark scheme is judged by what is drawn", async () => {
  const { of } = await app.inspect(
    `<style>:root{color-scheme:dark}</style><p>Readable</p><p style="color:#333">Left dark</p>`,
  );
  expect(of("low-contrast").map(({ elements }) => elements[0].text)).toEqual(["Left dark"]);
});

test("a long table has all its places counted, and only the first named", async () => {
  const { of } = await app.inspect(
    `<style>td{color:#aaa}</style><table>${"<tr><td>Pending</td></tr>".repeat(120)}</table>`,
  );
  expect(of("low-contrast")).toMatchObject([{ places: 120, elements: { length: 50 } }]);
});

test("a day of another month is meant to recede, so it is less severe than a day of this one", async () => {
  const day = (name, colour) => `<style>.${name}{color:${colour}}</style><td class="${name}">12</td>`;
  const { of } = await app.inspect(`<table><tr>${day("day-outside", "#ddd")}${day("day", "#dedede")}</table>`);
  expect(of("low-contrast").map(({ severity, cause }) => `${severity} ${cause.rule.split(" ")[0]}`)).toEqual([
    "high .day",
    "medium .day-outside",
  ]);
});
