import { describe } from "vitest";
import { foreignFrame, webRig } from "./rig.js";

const rig = webRig();
const go = (style = "") => `<button style="${style}" onclick="hit('go'); say('Done')">Go</button>`;
const GAP = `<div style="height:2000px"></div>`;
const PRESSED = [[["press:Go", "changed", /Done/]], ["go"]] as const;
const stopped = (says: RegExp) => [[["press:Go", "intercepted", says]], []] as const;

const BOB = "<style>@keyframes bob { to { translate: 0 90px } }</style>";
const BOBBING = "height:40px;animation:bob 1s linear infinite alternate";

describe("a press lands once on its element", () => {
  rig.cases([
    ["that never stops moving", BOB + go(BOBBING), ...PRESSED],
    [
      "that never stops moving, and is dead",
      `${BOB}<button style="${BOBBING}">Go</button>`,
      [["press:Go", "no_effect"]],
    ],
    ["cut by the fold", go("position:absolute;top:calc(100vh - 4px);height:60px"), ...PRESSED],
    ["far down, with smooth scrolling", `<style>html { scroll-behavior: smooth }</style>${GAP}${go()}`, ...PRESSED],
    [
      "far to the side, in a pane",
      `<div style="overflow:auto;width:200px">${go("margin-left:1500px")}</div>`,
      ...PRESSED,
    ],
    [
      "under a bar that scrolling clears",
      `${go("margin-top:740px")}${GAP}<div style="position:fixed;inset:auto 0 0;height:90px;background:#eee" onclick="hit('bar')">Bar</div>`,
      ...PRESSED,
    ],
    [
      "with its middle covered",
      `${go("width:300px")}<b style="position:absolute;left:100px;width:150px;height:40px;background:red" onclick="hit('cover')"></b>`,
      ...PRESSED,
    ],
    [
      "a link over two lines",
      `<p style="width:120px">aaaaaaaaa <a href="#" onclick="hit('go'); say('Done')">Go on</a> bbbbbbbbbb</p>`,
      ...PRESSED,
    ],
    [
      "a row with another control in its middle",
      `<div role="button" aria-label="Go" style="text-align:center" onclick="hit('go'); say('Done')"><button onclick="hit('inner')">Delete</button></div>`,
      ...PRESSED,
    ],
    [
      "that moves away under the pointer",
      `<button onmouseenter="this.style.marginLeft = '300px'" onclick="hit('go'); say('Done')">Go</button>`,
      ...PRESSED,
    ],
    [
      "with only a listener",
      `<span id="s">Go</span><script>s.addEventListener("click", () => { hit("go"); say("Done") })</script>`,
      ...PRESSED,
    ],
    [
      "in a closed shadow root",
      `<div id="h"></div><script>h.attachShadow({ mode: "closed" }).innerHTML = \`${go()}\`</script>`,
      ...PRESSED,
    ],
    [
      "slotted into a closed root's button",
      `<div id="h">Go</div><script>h.attachShadow({ mode: "closed" }).innerHTML = \`${go().replace("Go", "<slot></slot>")}\`</script>`,
      ...PRESSED,
    ],
    ["in a foreign frame far down", GAP + foreignFrame(rig, "/far", go(), "border:20px solid;padding:9px"), ...PRESSED],
    ["far down in a scaled foreign frame", foreignFrame(rig, "/deep", GAP + go(), "transform:scale(.6)"), ...PRESSED],
    [
      "in a frame that a script wrote",
      `<iframe id="f"></iframe><script>f.contentDocument.write(\`<button onclick="parent.done()">Go</button>\`); f.contentDocument.close(); function done() { hit("go"); say("Done") }</script>`,
      ...PRESSED,
    ],
  ]);
});

describe("nothing is sent to what is out of reach", () => {
  const veil = `<div aria-label="Cookie wall" style="position:fixed;inset:0;background:#0008" onclick="hit('wall')"><p>We use cookies</p></div>`;
  rig.cases([
    ["a veil", go() + veil, ...stopped(/Cookie wall/)],
    [
      "a see-through layer",
      `${go()}<div id="glass" style="position:absolute;inset:0" onclick="hit('glass')"></div>`,
      ...stopped(/#glass/),
    ],
    [
      "a layer, which is named though a sticky bar covers it at the top of the view",
      `<header style="position:sticky;top:0;height:90px;z-index:2">Shop</header>${GAP}
      <div style="position:relative">${go()}<div id="corner" style="position:absolute;inset:0"></div></div>${GAP}`,
      ...stopped(/#corner/),
    ],
    ["a veil over a frame", foreignFrame(rig, "/veiled", go()) + veil, ...stopped(/Cookie wall/)],
    [
      "a cover that comes with the pointer",
      `<div onmouseover="v.hidden = false">${go()}</div><div id="v" hidden style="position:fixed;inset:0" onclick="hit('cover')">Offer</div>`,
      ...stopped(/Offer/),
    ],
    ["a disabled fieldset", `<fieldset disabled>${go()}</fieldset>`, [["press:Go", "rejected", /disabled/]], []],
    [
      "aria-disabled",
      `<div role="button" aria-disabled="true" onclick="hit('go')">Go</div>`,
      [["press:Go", "rejected", /disabled/]],
      [],
    ],
    ["no pointer events", go("pointer-events:none"), [["press:Go", "rejected", /disabled/]], []],
  ]);
});

describe("other presses", () => {
  rig.cases([
    ["double", `<b ondblclick="say('Twice')">Go</b>`, [["doublepress:Go", "changed", /Twice/]]],
    ["right", `<b oncontextmenu="say('Menu'); return false">Go</b>`, [["rightpress:Go", "changed", /Menu/]]],
    [
      "long",
      `<b onpointerdown="t = setTimeout(say, 300, 'Held')" onpointerup="clearTimeout(t)">Go</b>`,
      [["longpress:Go", "changed", /Held/]],
    ],
    [
      "on a slider's handle",
      `<div onmousedown="0"><b class="slider-handle" tabindex="0" style="display:block;width:9px;height:9px"></b></div>`,
      [["press:css:b", "changed", /arrow keys/]],
    ],
    [
      "with Shift",
      `<button onclick="say('Shift ' + event.shiftKey)">Go</button>`,
      [[{ verb: "press", target: "Go", modifiers: ["Shift"] }, "changed", /Shift true/]],
    ],
    [
      "on a bare point",
      `<canvas style="position:fixed;inset:0" onclick="say(event.offsetX + ' ' + event.offsetY)"></canvas>`,
      [["press:200,120", "changed", /200 120/]],
    ],
    [
      "a hover that shows a tip late",
      `<b onmouseenter="setTimeout(say, 400, 'A tip')">Go</b>`,
      [["hover:Go", "changed", /A tip/]],
    ],
    [
      "after a native list has opened",
      `<select aria-label="Size"><option>S<option>M</select><br><br><br><br>${go()}`,
      [
        ["press:Size", "changed"],
        ["press:Go", "changed", /Done/],
      ],
      ["go"],
    ],
  ]);
});

describe("drags", () => {
  const html5 = (
    between: string,
  ) => `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>${between}
    <p ondragover="return false" ondrop="say('Got ' + event.dataTransfer.getData('text')); return false">Bin</p>`;
  rig.cases([
    ["HTML5", html5(""), [["drag:Card->Bin", "changed", /Got card/]]],
    ["HTML5, to a place out of view", html5(GAP), [["drag:Card->Bin", "changed", /Got card/]]],
    [
      "by pointer events",
      `<p onpointerdown="held = true; return false">Card</p><p onpointerup="held && say('Got it')">Bin</p>`,
      [["drag:Card->Bin", "changed", /Got it/]],
    ],
    [
      "of a native slider",
      `<input type="range" aria-label="Level" style="width:200px">`,
      [["drag:Level->600,34", "changed", /100/]],
    ],
    [
      "onto an item of a list, which gives way only past its middle",
      `<ul onpointerdown="held = event.target; return false" onpointerup="
        const { top, height } = event.target.getBoundingClientRect(), off = event.clientY - top - height / 2;
        if (Math.abs(off) > 1) event.target[off > 0 ? 'after' : 'before'](held); say(this.textContent)"
        ><li>Ant</li><li>Bee</li><li>Cow</li></ul>`,
      [
        ["drag:Ant->Cow", "changed", /BeeCowAnt/],
        ["drag:Ant->Bee", "changed", /AntBeeCow/],
      ],
    ],
    [
      "onto an item in an earlier row of a grid",
      `<ul style="display: grid; grid: 40px 40px / 80px 80px" onpointerdown="held = event.target; return false" onpointerup="
        const { left, width } = event.target.getBoundingClientRect();
        event.target[event.clientX < left + width / 2 ? 'before' : 'after'](held); say(this.textContent)"
        ><li>Ant</li><li>Bee</li><li>Cow</li></ul>`,
      [["drag:Cow->Bee", "changed", /AntCowBee/]],
    ],
    ["that nothing takes", `<p draggable="true">Card</p><p>Bin</p>`, [["drag:Card->Bin", "no_effect"]]],
  ]);
});

describe("scrolling", () => {
  const virtual = `<div id="v" aria-label="Rows" style="height:300px;overflow:auto"><div id="w" style="height:6000px;position:relative"></div></div>
    <script>(v.onscroll = () => { const first = Math.floor(v.scrollTop / 30); w.innerHTML = Array.from({ length: 11 }, (_, i) =>
      \`<button style="position:absolute;top:\${(first + i) * 30}px" onclick="hit(\${first + i}); say('Chosen')">Row \${first + i}</button>\`).join("") })()</script>`;
  const pane = `<div aria-label="Pane" style="height:700px;overflow:auto"><div style="height:1000px">Inside</div></div>`;
  rig.cases([
    [
      "says how far the page really went",
      `<div style="height:1252px"></div>`,
      [
        ["scroll:0,300", "changed", /300 down/],
        ["scroll:0,900", "changed", /200 down/],
        ["scroll:0,100", "no_effect"],
      ],
    ],
    [
      "by the keys",
      `<div style="height:1252px"></div>`,
      [
        ["key:End", "changed"],
        ["key:End", "no_effect"],
      ],
    ],
    ["moves the page, not a pane in its middle", pane + GAP, [["scroll:0,500", "changed", /500 down/]]],
    [
      "stops at the end of a pane",
      pane + GAP,
      [
        ["scroll:0,500 in Pane", "changed", /300 down/],
        ["scroll:0,500 in Pane", "no_effect"],
      ],
    ],
    ["finds the pane when the page does not scroll", pane, [["scroll:0,100", "changed", /100 down/]]],
    [
      "goes leftward in a right-to-left page",
      `<body dir="rtl"><div style="width:3000px">Wide</div>`,
      [["scroll:-200,0", "changed", /200 left/]],
    ],
    ["in a foreign frame", foreignFrame(rig, "/long", GAP), [["scroll:0,150 in Inner", "changed", /150 down/]]],
    [
      "gives the wheel to a map",
      `<div aria-label="Map" style="height:200px" onwheel="say('Zoomed'); return false"></div>${GAP}`,
      [["scroll:0,100 in Map", "changed", /Zoomed/]],
    ],
    ["a swipe turns the wheel", GAP, [["swipe:up", "changed", /down/]]],
    [
      "reveals a row of a virtual list, down and up",
      virtual,
      [
        ["reveal:Row 45", "changed"],
        ["press:Row 45", "changed"],
        [`reveal:"Row 30"`, "changed"],
      ],
      ["45"],
    ],
    [
      "loads more of an endless page",
      `${GAP}<script>let n = 0; onscroll = () => scrollY + 1000 > document.body.offsetHeight && document.body.insertAdjacentHTML("beforeend", "<h2 style='height:900px'>Part " + ++n)</script>`,
      [["reveal:Part 4", "changed"]],
    ],
  ]);
});
