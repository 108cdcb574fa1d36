import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { groupSightings } from "../../../src/checks/group.js";
import { judgeStep } from "../../../src/checks/judge.js";
import { cases, useBrowser } from "../inspect.js";

const png = (shapes) => async (_request, response) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><rect width="60" height="60" fill="#cde"/>${shapes}</svg>`;
  response.writeHead(200, { "content-type": "image/png" }).end(await sharp(Buffer.from(svg)).png().toBuffer());
};
const app = useBrowser({
  routes: {
    "/face.png": png(`<circle cx="30" cy="30" r="16" fill="#900"/>`),
    "/flat.png": png(""),
    "/mark.svg": (_request, response) =>
      response
        .writeHead(200, { "content-type": "image/svg+xml" })
        .end(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>`),
    "/garbled.png": (_request, response) => response.writeHead(200, { "content-type": "image/png" }).end("no picture"),
  },
});
const ELASTIC = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9' preserveAspectRatio='none'><circle cx='4.5' cy='4.5' r='2'/></svg>`;
const HOLLOW = `<input tabindex="-1" style="width:0;height:0;padding:0;border:2px solid transparent">`;
const ICON = `<svg width="24" height="24"><circle cx="12" cy="12" r="9"/></svg>`;

describe("images that do not load", () => {
  cases(app, "broken-image", {
    fires: {
      "a missing file": `<img src="/gone.png" alt="Mug" width="60" height="60">`,
      "a file that is no picture": `<img src="/garbled.png" alt="Mug" width="60" height="60">`,
      "an empty address": `<img src="" alt="Mug" style="display:block;width:60px;height:60px">`,
    },
    quiet: {
      "a picture": `<img src="/face.png" alt="Mug">`,
      "a drawing with no size of its own": `<img src="/mark.svg" alt="Mark" width="40">`,
      "a picture that was held back": `<img src="https://pictures.example/mug.png" alt="Mug" width="60" height="60">`,
      "a tracking pixel": `<img src="/pixel.gif" width="1" height="1" alt="">`,
      "a hidden image": `<img src="/gone.png" alt="Mug" style="visibility:hidden">`,
      "an image that a script has yet to fill": `<img data-src="/face.png" alt="Mug" style="display:block;width:60px;height:60px">`,
    },
  });

  test("a lazy image is tried without scrolling to it", async () => {
    const lazy = (file) => `<img loading="lazy" src="/${file}.png" alt="${file}" width="60" height="60">`;
    const { of } = await app.inspect(`<p style="height:6000px">Top</p>${lazy("face")}${lazy("lost")}`);
    expect(of("broken-image").flatMap(({ elements }) => elements.map(({ name }) => name))).toEqual(["lost"]);
  });

  test("its failed request is not a second finding", async () => {
    const { events } = await app.open(`<p>Shop</p><img src="/photos/mug-17.png" alt="Mug" width="60" height="60">`);
    const { sightings: requests } = judgeStep({ events, after: await app.driver.latest() });
    expect(requests.map(({ kind }) => kind)).toEqual(["failed-request"]);
    const seen = [...requests, ...(await app.judge()).sightings].map((sighting) => ({ screen: "s1", sighting }));
    expect(groupSightings(seen).map(({ finding }) => finding.kind)).toEqual(["broken-image"]);
  });
});

describe("images out of proportion", () => {
  cases(app, "distorted-image", {
    fires: {
      "a stretched picture": `<img src="/face.png" alt="Ann" width="120" height="60">`,
      "a drawing that follows its box": `<img src="${ELASTIC}" alt="Workshop" width="180" height="60">`,
      "a picture that its row has squeezed": `<img src="/face.png" alt="Ann" height="60" style="max-width:30px">`,
    },
    quiet: {
      "a scaled picture": `<img src="/face.png" alt="Ann" width="40" height="40">`,
      "a slight difference": `<img src="/face.png" alt="Ann" width="64" height="60">`,
      "a cropped picture": `<img src="/face.png" alt="Ann" width="120" height="60" style="object-fit:cover">`,
      "padding on two sides": `<img src="/face.png" alt="Ann" style="padding:0 40px">`,
      "an ornament that is made to stretch": `<img src="${ELASTIC}" alt="" width="180" height="60">`,
      "a flat colour": `<img src="/flat.png" alt="" width="300" height="30">`,
      "a drawing": `<img src="/mark.svg" alt="Mark" width="120" height="40">`,
    },
  });
});

describe("controls with no name", () => {
  cases(app, "unnamed-control", {
    fires: {
      "an icon button": `<button>${ICON}</button>`,
      "an icon from a font": `<style>.cog::before{content:"\\f013"}</style><a href="/a"><i class="cog"></i></a>`,
      "a link around a decorative image": `<a href="/b"><img src="/face.png" alt=""></a>`,
      "a field with words only beside it": `<span>Town</span> <input>`,
      "a link that gives up its role in vain": `<a href="/e" role="presentation">${ICON}</a>`,
      "a link that is moved off the page": `<a href="/f" style="position:absolute;left:-5000px">${ICON}</a>`,
      "a select": `<select><option>Oslo</option></select>`,
      "a name that points at nothing": `<button aria-labelledby="nowhere">${ICON}</button>`,
      "a widget by its role": `<div role="switch" tabindex="0">${ICON}</div>`,
      "an empty summary": `<details><summary></summary>More</details>`,
      "a link of an image map": `<img src="/face.png" alt="Map" usemap="#m"><map name="m"><area href="/c" coords="0,0,9,9"></map>`,
    },
    quiet: {
      "a label": `<button aria-label="Settings">${ICON}</button>`,
      "a title in the icon": `<button><svg width="24" height="24"><title>Settings</title></svg></button>`,
      "screen-reader text": `<button>${ICON}<span style="position:absolute;clip:rect(0,0,0,0)">Settings</span></button>`,
      "a placeholder": `<input placeholder="Town">`,
      "a submit button's default": `<input type="submit">`,
      "a link that repeats the next, and is kept from screen readers": `<a href="/d" aria-hidden="true" tabindex="-1">${ICON}</a>`,
      "a widget's hidden helper": `<input tabindex="-1" style="opacity:0">`,
      "a slider's field that is shrunk to its border": HOLLOW,
      "a file chooser": `<input type="file">`,
      "an anchor that is no link": `<a name="top">${ICON}</a>`,
      "a closed drawer": `<aside style="position:fixed;top:auto;right:-300px;width:200px"><button>${ICON}</button></aside>`,
      "a folded panel": `<div style="height:0;overflow:hidden"><p><button>${ICON}</button></p></div>`,
      "a menu that has faded out": `<div style="opacity:0"><button>${ICON}</button></div>`,
      "a control that is not shown": `<button hidden></button>`,
    },
  });

  test("the colours and sizes of one component are one finding", async () => {
    const buttons = ["btn btn-red", "btn btn-green", "text-dark btn", "fab"].map(
      (name) => `<button class="${name}">${ICON}</button>`,
    );
    const boxes = ["milk", "eggs"].map((id) => `<input type="checkbox" id="${id}">`);
    const { of } = await app.inspect([...buttons, ...boxes].join(" "));
    expect(of("unnamed-control").map(({ places }) => places)).toEqual([3, 1, 2]);
  });

  test("what lies behind an open drawer is left for the screen that shows it", async () => {
    const veil = `<div style="position:fixed;inset:0;background:#0008"></div>`;
    const drawer = `<nav style="position:fixed;inset:0 auto 0 0;width:200px;background:#fff"><a class="home" href="/">${ICON}</a></nav>`;
    const { of } = await app.inspect(`<button>${ICON}</button>${dot(10, "Close")}${veil}${drawer}`);
    expect([...of("unnamed-control"), ...of("small-target")]).toMatchObject([{ elements: [{ selector: "a.home" }] }]);
  });

  test("the empty link that a held-back script would have filled is no finding", async () => {
    const link = `<p>News</p><a class="share" href="/share"></a>`;
    expect((await app.inspect(link)).of("unnamed-control")).toMatchObject([
      { summary: expect.stringMatching(/^The link a.share has/) },
    ]);
    expect((await app.inspect(`${link}<script src="https://social.example/widgets.js"></script>`)).findings).toEqual(
      [],
    );
  });
});

const dot = (size, name) =>
  `<button aria-label="${name}" style="width:${size}px;height:${size}px;padding:0;border:0"></button>`;

describe("targets for a mouse", () => {
  cases(app, "small-target", {
    fires: { "two small buttons side by side": dot(16, "Edit") + dot(16, "Delete"), "a speck": dot(10, "Close") },
    quiet: {
      "a small button with room around it": dot(18, "Close"),
      "a small button that a floating one passes": `${dot(18, "Close")}<a href="/up" style="position:fixed;left:12px;top:20px;padding:12px">Top</a>`,
      "buttons of the least size": dot(24, "Edit") + dot(24, "Delete"),
      "a slider's field that is shrunk to its border": HOLLOW,
      "a list of links": `<a href="/a">Delivery</a><br><a href="/b">Returns</a>`,
      "footnotes in a sentence": `<p>As shown <sup><a href="#1">1</a></sup><sup><a href="#2">2</a></sup> before.</p>`,
      "the numbers before notes": [1, 2]
        .map((n) => `<div style="font-size:11px"><sup><a href="#n${n}">${n}</a></sup> <span>A note</span></div>`)
        .join(""),
      "short words in a tree": `<div style="font-size:13px"><a href="/all">all</a><br><a href="/old">old</a></div>`,
      "the browser's own checkboxes": `<input type="checkbox" aria-label="A"><input type="checkbox" aria-label="B">`,
      "a small box with a label to press": `<label><input type="checkbox" style="appearance:none;width:10px;height:10px"> Gift wrap</label>`,
      "a target that a pseudo-element enlarges": `<style>.wide button{position:relative}.wide button::after{content:"";position:absolute;inset:-10px}</style><div class="wide">${dot(10, "Close")}</div>`,
    },
  });

  test("at a phone's width, a tight list of links is too small for a finger", async () => {
    await app.driver.step({ verb: "viewport", width: 375, height: 667 });
    const { of } = await app.inspect(`<nav><a href="/a">Delivery</a><br><a href="/b">Returns</a></nav>`);
    await app.driver.step({ verb: "viewport", width: 1280, height: 800 });
    expect(of("small-target")).toMatchObject([{ places: 2, severity: "low" }]);
  });
});

describe("a program's insides", () => {
  cases(app, "raw-text", {
    fires: {
      "a price in two text nodes": `<p>$<!-- -->NaN</p>`,
      "a missing name within a sentence": `<p>Welcome back, <b>undefined</b>!</p>`,
      "a field's value": `<input aria-label="Name" value="undefined">`,
      "a button": `<button>cart.checkout.button</button>`,
    },
    quiet: {
      "a code sample": `<pre><span>const total = NaN; {{ name }}</span></pre>`,
      "inline code": `<p>Then <code>undefined</code></p>`,
      "a value in a code font": `<span style="font-family:monospace">null</span>`,
      "a word that a sentence is about": `<p>The value <em>undefined</em> means that nothing was set.</p>`,
      "an editor": `<textarea aria-label="Template">Hello {{name}}</textarea>`,
      "a template that is not shown": `<p hidden>{{ name }}</p>`,
    },
  });

  test("what the run typed is not the app's fault", async () => {
    await app.open("<p>You searched for: {{7*7}}</p>");
    expect((await app.judge()).of("raw-text")).toHaveLength(1);
    expect((await app.judge({ typed: ["{{7*7}}"] })).of("raw-text")).toEqual([]);
  });

  test("a secret is not in the facts, and its stand-in is no template", async () => {
    app.driver.secrets.add("birch-Lantern", "{{TOKEN}}");
    const { sightings } = await app.inspect(
      `<p>Key birch-Lantern</p><p style="color:#bbb">Keep the key birch-Lantern in a place that is safe from others and from fire</p>`,
    );
    expect(sightings.filter(({ kind }) => kind === "raw-text")).toEqual([]);
    expect(JSON.stringify(sightings)).not.toContain("birch");
  });
});

describe("the full audit", () => {
  const page = `<main><h1>Shop</h1><img src="/face.png"><img src="/flat.png"><button>${ICON}</button><p style="color:#aaa">Small print</p></main>`;

  test("adds what only axe-core knows, and repeats nothing of ours", async () => {
    const { findings, of } = await app.inspect(page, { a11y: true });
    expect(of("a11y")).toMatchObject([{ summary: expect.stringContaining("axe-core, image-alt"), places: 2 }]);
    expect(findings.map(({ kind }) => kind).sort()).toEqual(["a11y", "low-contrast", "unnamed-control"]);
  });

  test("is named as not run without the flag", async () => {
    const { skipped, of } = await app.inspect(page);
    expect(of("a11y")).toEqual([]);
    expect(skipped).toContainEqual({ kind: "a11y", why: "the full audit runs only with --a11y" });
  });
});
