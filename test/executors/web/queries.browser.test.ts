import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { Secrets } from "../../../src/core/secrets.js";
import { foreignFrame, webRig } from "./rig.js";

const rig = webRig();
const named = async (html: string) => new Map((await rig.show(html)).nodes.map((node) => [node.name, node]));

it("loads the lazy images that have room, counts the others, and moves nothing", async () => {
  rig.site.routes["/dot.svg"] = (_, response) =>
    response
      .writeHead(200, { "content-type": "image/svg+xml" })
      .end('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40H0z" fill="red"/></svg>');
  const { scroll } = await rig.show(`<body style="margin:0"><div style="height:12000px"></div>
    <img loading="lazy" src="/dot.svg?a" width="40" height="40"><p><img loading="lazy" src="/dot.svg?b" alt="Free">
    <img data-src="/dot.svg?c"><img loading="lazy" src="/dot.svg?d" hidden>`);
  const source = await rig.driver.query("source", {});
  expect(await rig.driver.query("loadImages", { x: 0, y: 0, width: 1280, height: 13_000 })).toBe(2);
  const { png } = await rig.driver.capture({ clip: { x: 10, y: 12_010, width: 10, height: 10 } });
  expect([...(await sharp(png).raw().toBuffer()).subarray(0, 3)]).toEqual([255, 0, 0]);
  expect([await rig.driver.query("source", {}), (await rig.driver.observe()).scroll]).toEqual([source, scroll]);
});

describe("the tree", () => {
  it("has roles, values, states and what is on top", async () => {
    const nodes =
      await named(`<label>Mail <input value="a@b" required></label><button aria-expanded="true" disabled>More</button>
      <p style="display:none">Hidden</p><a href="/next" style="position:absolute;top:2000px">Far</a>
      <button style="position:absolute;left:30px;top:200px">Under</button><nav aria-label="Over" style="position:absolute;top:190px;width:300px;height:60px;background:red"></nav>`);
    expect(nodes.get("Mail")).toMatchObject({ role: "textbox", value: "a@b", required: true, editable: true });
    expect(nodes.get("More")).toMatchObject({ disabled: true, expanded: true });
    expect(nodes.get("Far").visibility).toBe("offscreen");
    expect(nodes.get("Under")).toMatchObject({ visibility: "covered", coveredBy: nodes.get("Over").handle });
    expect(nodes.has("Hidden")).toBe(false);
  });

  it("leaves out a see-through menu that is out of view, and keeps what may fade in", async () => {
    const nodes = await named(`<div style="height:2000px"></div>
      <div style="position:absolute;opacity:0;pointer-events:none"><a href="/a">Closed</a></div>
      <div style="opacity:0;pointer-events:none"><a href="/b">Fades in</a></div>`);
    expect([nodes.has("Closed"), nodes.get("Fades in").visibility]).toEqual([false, "offscreen"]);
  });

  it("does not offer a wrapper that only has its controls' cursor", async () => {
    const nodes = await named(
      `<div style="cursor:pointer"><button>A</button><button>B</button></div><div style="cursor:pointer">Card <button>C</button></div>`,
    );
    expect([...nodes.values()].filter((node) => node.actionable).map(({ name }) => name)).toEqual([
      "A",
      "B",
      "Card C",
      "C",
    ]);
  });

  it("describes a field by the words before it, and a sign by its class", async () => {
    const { nodes } = await rig.show(`<label>Date</label><br> <input class="wide"><button class="destroy">✖</button>`);
    expect(nodes.filter((node) => node.actionable).map((node) => node.description)).toEqual(["Date", "destroy"]);
  });

  it("marks what only a listener makes clickable", async () => {
    const nodes = await named(`<div id="a">Listens</div><div>Plain</div><ul id="l"><li>Item<li>Other</ul>
      <script>for (const each of [a, l]) each.addEventListener("click", () => {})</script>`);
    expect(["Listens", "Plain", "Item"].map((name) => nodes.get(name).actionable)).toEqual([true, undefined, true]);
  });
});

describe("queries", () => {
  const frame = foreignFrame(
    rig,
    "/inner",
    `<button id="in" style="position:fixed;left:10px;top:10px">plum-7Qx</button>`,
    "position:fixed;left:300px;top:100px;border:0",
  );

  it("select, hit and selectors reach into frames", async () => {
    await rig.show(frame);
    const [node] = await rig.driver.query("select", { by: "css", selector: "#in" });
    expect(node.box).toMatchObject({ x: 310, y: 110 });
    expect((await rig.driver.query("hit", { x: 315, y: 115 })).map(({ role }) => role)).toEqual(["button", "iframe"]);
    expect(await rig.driver.query("selectors", { handles: [node.handle, "gone.1"] })).toEqual(["#in", ""]);
    await expect(rig.driver.query("select", { by: "xpath", selector: "//[" })).rejects.toThrow(/not a valid xpath/);
  });

  it("textBoxes finds text that is split, in fields and in frames, and tells the page nothing", async () => {
    await rig.show(`<p>Key: plum-<b>7QX</b>.</p><input value="a plum-7Qx">${frame}<script>
      const runtime = window[Symbol.for("proofwalk.runtime")], { call } = runtime;
      runtime.call = (...given) => (JSON.stringify(given).includes("unseen") && say("Leaked"), call(...given))</script>`);
    const secrets = new Secrets();
    for (const value of ["plum-7Qx", "unseen-secret"]) secrets.add(value);
    const boxes = await rig.driver.executor.queries.textBoxes({ find: (pieces) => secrets.spansIn(pieces) });
    expect(boxes).toHaveLength(4);
    expect(boxes.at(-1).x).toBeGreaterThan(310);
    await rig.expectSteps([["expect:!Leaked", "satisfied"]]);
  });

  it("inspect gives the rules with their source lines, strongest first", async () => {
    rig.site.routes["/look.css"] = (_, response) =>
      response
        .writeHead(200, { "content-type": "text/css" })
        .end("h1 { color: red }\n\n@media (min-width: 1px) {\n.big { color: blue } }");
    const nodes = await named(`<link rel="stylesheet" href="/look.css"><h1 class="big">Head</h1>`);
    const { rules, computed } = await rig.driver.query("inspect", { handle: nodes.get("Head").handle });
    expect(computed.color).toBe("rgb(0, 0, 255)");
    expect(rules.slice(0, 2)).toMatchObject([
      { selector: ".big", source: expect.stringMatching(/look\.css:4$/), media: expect.stringContaining("min-width") },
      { selector: "h1", source: expect.stringMatching(/look\.css:1$/), declarations: { color: "red" } },
    ]);
  });

  it("events hold console lines, errors and failed requests", async () => {
    const { next } = await rig.driver.query("events", { from: 0 });
    await rig.show(
      `<img src="/absent.png"><script>console.warn("%s left", 3, { a: 1 }); Promise.reject(new Error("Lost"))</script>`,
    );
    const { events } = await rig.driver.query("events", { from: next });
    for (const event of [
      { level: "warn", text: "3 left {a: 1}" },
      { type: "page-error", message: "Error: Lost" },
      { resource: "image", status: 404 },
    ]) {
      expect(events).toContainEqual(expect.objectContaining(event));
    }
  });

  it("state is set, read and removed in every area", async () => {
    await rig.show(
      "<script>let n = 1; window.__proofwalk = { count: (to) => to === undefined ? n : say(n = to) }</script>",
    );
    for (const area of ["cookie", "local", "session"]) {
      await rig.expectSteps([
        [`state:${area}:k=v`, "changed"],
        [`state:${area}:k=v`, "satisfied"],
      ]);
      expect(await rig.driver.query("state", { area })).toEqual({ k: "v" });
      await rig.expectSteps([[`state:${area}:k`, "changed"]]);
    }
    await rig.expectSteps([["state:app:count=7", "changed", /\+ text "7"/]]);
    expect(await rig.driver.query("state", { area: "app" })).toEqual({ count: 7 });
  });
});

describe("surroundings", () => {
  const where = "navigator.geolocation.getCurrentPosition((p) => say('At ' + p.coords.latitude), () => say('Refused'))";
  rig.cases([
    [
      "appearance",
      `<script>matchMedia("(prefers-color-scheme: dark)").onchange = (e) => say("Dark " + e.matches)</script>`,
      [
        ["appearance:dark", "changed", /Dark true/],
        ["appearance:dark", "satisfied"],
        ["appearance:light", "changed"],
      ],
    ],
    [
      "what a media query listener does is in the diff every time",
      `<script>matchMedia("(prefers-color-scheme: dark)").onchange = (e) => say("Dark " + e.matches)</script>`,
      Array.from({ length: 10 }, () => [
        ["appearance:dark", "changed", /Dark true/],
        ["appearance:light", "changed", /Dark false/],
      ]).flat(),
    ],
    [
      "size",
      `<script>onresize = () => say(innerWidth + " wide")</script>`,
      [
        ["viewport:375x667", "changed", /375 wide/],
        ["orientation:landscape", "changed", /667 wide/],
        ["viewport:1280x800", "changed"],
      ],
    ],
    [
      "text size",
      `<button onclick="say(getComputedStyle(document.documentElement).fontSize)">Go</button>`,
      [
        ["textsize:200%", "changed"],
        ["press:Go", "changed", /32px/],
        ["textsize:huge", "rejected"],
        ["textsize:100%", "changed"],
      ],
    ],
    [
      "location and permission",
      `<button onclick="${where}">Go</button>`,
      [
        ["permission:location=revoke", "changed"],
        ["press:Go", "changed", /Refused/],
        ["location:59.9,10.7", "changed"],
        ["press:Go", "changed", /At 59.9/],
        ["permission:flying", "rejected"],
      ],
    ],
  ]);
});
