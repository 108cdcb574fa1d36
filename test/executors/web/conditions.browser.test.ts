import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { webRig } from "./rig.js";

const conditions = {
  viewport: { width: 390, height: 700 },
  scale: 3,
  touch: true,
  mobile: true,
  userAgent: "Phone/1",
  locale: "nb-NO",
  rtl: true,
  appearance: "dark",
  textScale: 2,
} as const;
const rig = webRig({ conditions });
const GAP = `<div style="height:2000px"></div>`;
const TAP = `<button onpointerup="hit(event.pointerType)" onclick="say('Done')">Go</button>`;

describe("a phone", () => {
  it("is what the page sees, and its pictures have its scale", async () => {
    const { nodes, scale } =
      await rig.show(`<script>onload = () => say([navigator.userAgent, navigator.language, (1.5).toLocaleString(), document.dir,
      getComputedStyle(document.documentElement).fontSize, matchMedia("(prefers-color-scheme: dark) and (pointer: coarse) and (hover: none)").matches].join(" "))</script>`);
    expect([nodes[0].name, scale]).toEqual(["Phone/1 nb-NO 1,5 rtl 32px true", 3]);
    expect(await sharp((await rig.driver.capture()).png).metadata()).toMatchObject({ width: 1170, height: 2100 });
  });

  it("keeps its large text through a picture of the whole page, and a size that was set later", async () => {
    await rig.show(`<div style="position:absolute;top:0;height:50rem">Long</div>`);
    const heights = async () => [
      (await rig.driver.capture({ full: true })).box.height,
      (await rig.driver.observe()).scroll.maxY + 700,
    ];
    expect(await heights()).toEqual([1600, 1600]);
    await rig.driver.step({ verb: "textsize", size: "150%" });
    const later = await heights().finally(() => rig.driver.step({ verb: "textsize", size: "200%" }));
    expect(later).toEqual([700, 1200]);
  });

  rig.cases([
    ["is tapped", GAP + TAP, [["press:Go", "changed", /Done/]], ["touch"]],
    [
      "is tapped on a page made for desktops",
      `<!doctype html><script>const hit = (n) => fetch("/hit/" + n)</script><p style="margin:600px 700px">${TAP}`,
      [["press:Go", "changed", /Done/]],
      ["touch"],
    ],
    [
      "is tapped on a page that is too wide",
      `<div style="width:900px;text-align:left">${TAP}</div>${GAP}`,
      [["press:Go", "changed", /Done/]],
      ["touch"],
    ],
    ["tells a dead button", "<button>Go</button>", [["press:Go", "no_effect"]]],
    [
      "scrolls by points, and swipes",
      GAP,
      [
        ["scroll:0,300", "changed", /300 down/],
        ["swipe:up", "changed", /down/],
      ],
    ],
    [
      "takes text",
      `<input aria-label="Name" style="font-size:9px">${TAP}`,
      [
        ["press:Name", "changed"],
        ["set:Name=Åse", "changed"],
        ["press:Go", "changed", /Done/],
      ],
    ],
  ]);
});
