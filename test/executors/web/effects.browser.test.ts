import { describe, expect, it } from "vitest";
import { foreignFrame, webRig } from "./rig.js";

const rig = webRig();
const DEAD = [["press:Go", "no_effect"]];
const go = (script: string) => `<button id="b" onclick="${script}">Go</button>`;
const clock = (ms: number) =>
  `<span id="t"></span><script>setInterval(() => t.textContent = Date.now(), ${ms})</script>`;
const changes = (says?: RegExp) => [["press:Go", "changed", says]];

describe("what moves anyway is no effect", () => {
  rig.cases([
    ["a fast clock", `<button>Go</button>${clock(20)}`, DEAD],
    ["a slow clock beside a handler that does nothing", go("hit('go')") + clock(400), DEAD, ["go"]],
    ["a clock in the same sentence as the button", `<p>Now ${clock(30)} ${go("0")} later</p>`, DEAD],
    [
      "a clock that is written more often than it changes",
      `${go("this.className = 'x'")}<b id="t"></b><script>setInterval(() => t.textContent = Math.floor(Date.now() / 100), 10)</script>`,
      DEAD,
    ],
    ["a clock in the title", `${go("0")}<script>setInterval(() => document.title = Date.now(), 30)</script>`, DEAD],
    [
      "a counter drawn on every frame",
      `${go("0")}<b id="t"></b><script>(function f() { t.textContent++; requestAnimationFrame(f) })()</script>`,
      DEAD,
    ],
    [
      "polling",
      `${go("0")}<ul id="l"></ul><script>(async function f() { await fetch("/"); l.innerHTML += "<li>" + Date.now(); setTimeout(f, 60) })()</script>`,
      DEAD,
    ],
    [
      "a worker's ticks",
      `${go("0")}<b id="t"></b><script>new Worker(URL.createObjectURL(new Blob(["setInterval(() => postMessage(0), 30)"]))).onmessage = () => t.textContent++</script>`,
      DEAD,
    ],
    [
      "a slide show",
      `${go("0")}<div id="s"><a href="/a">One</a><a href="/b" hidden>Two</a></div><script>setInterval(() => { for (const a of s.children) a.hidden = !a.hidden }, 130)</script>`,
      DEAD,
    ],
    [
      "text that blinks by CSS",
      `${go("0")}<style>@keyframes b { 50% { visibility: hidden } }</style><p style="animation: b .23s step-end infinite">Live</p>`,
      DEAD,
    ],
    [
      "a ticker that scrolls itself",
      `${go("0")}<div id="s" style="overflow:auto;height:40px"><p style="height:9000px">News</div><script>setInterval(() => s.scrollTop += 2, 20)</script>`,
      DEAD,
    ],
    ["a clock in a frame", go("0") + foreignFrame(rig, "/clock", clock(30)), DEAD],
    [
      "a canvas that animates",
      `<button>Go</button><canvas id="c"></canvas><script>setInterval(() => c.getContext("2d").fillRect(Math.random() * 300, Math.random() * 150, 5, 5), 20)</script>`,
      DEAD,
    ],
    [
      "a clock, with a class that every press sets on the body",
      `<button>Go</button>${clock(30)}<script>onmousedown = () => document.body.classList.add("mouse")</script>`,
      DEAD,
    ],
    [
      "the late end of an earlier action",
      `<button onclick="say('Saved'); setTimeout(() => onmousedown = null, 0); const i = setInterval(() => window.down && (clearInterval(i), say('')), 20)">Save</button><button onpointerover="setTimeout(() => window.down = 1, 40)">Go</button>`,
      [["press:Save", "changed"], ...DEAD],
    ],
  ]);

  it("leaves a clock out of the diff of a real change", async () => {
    await rig.show(go("say('Done')") + clock(20));
    expect((await rig.step("press:Go")).diff.lines).toEqual(['+ text "Done"']);
  });
});

describe("hover and focus styling is no effect", () => {
  rig.cases([
    [
      "colours and transitions",
      `<style>button { transition: all .3s } button:hover { background: red; transform: scale(1.1) } button:focus { color: blue; box-shadow: 0 0 4px red }</style>${go("this.classList.add('unstyled')")}`,
      DEAD,
    ],
    [
      "a tooltip by CSS",
      `<style>i { opacity: 0; transition: opacity .2s .1s } button:hover + i { opacity: 1 }</style>${go("0")}<i>A tip</i>`,
      DEAD,
    ],
    [
      "a tooltip by a late script",
      `<button onclick="0" onmouseenter="setTimeout(say, 120, 'A tip')">Go</button>`,
      DEAD,
    ],
    ["a tip that comes with the focus", `<button onfocus="say('A tip')">Go</button>`, DEAD],
    [
      "a tip that CSS shows on focus",
      `<style>i { display: none } button:focus + i { display: inline }</style><button>Go</button><i>A tip</i>`,
      DEAD,
    ],
    [
      "a ripple",
      `<button style="position:relative" onmousedown="this.insertAdjacentHTML('beforeend', '<span class=ripple style=\\'position:absolute;inset:0;background:#0002\\'></span>')">Go</button>`,
      DEAD,
    ],
    [
      "a hover that only tints",
      "<style>button:hover { color: red }</style><button>Go</button>",
      [["hover:Go", "no_effect"]],
    ],
  ]);
});

describe("what a rule for hovering shows is seen", () => {
  const shows = (hidden: string, shown: string) =>
    [
      `<style>i { ${hidden} } div:hover i { ${shown} }</style><div><b>Go</b> <span><i>A tip</i></span></div>`,
      [["hover:Go", "changed", /A tip/]],
    ] as const;
  rig.cases([
    ["by display", ...shows("position: absolute; display: none", "display: block")],
    ["by visibility", ...shows("visibility: hidden", "visibility: visible")],
    ["by opacity", ...shows("opacity: 0", "opacity: 1")],
    ["by its place", ...shows("position: absolute; left: -9999px", "left: 90px")],
  ]);
});

describe("work that changes nothing is no effect", () => {
  rig.cases([
    ["a link to nowhere", `<a href="#">Go</a>`, DEAD],
    [
      "drawing the same again",
      `<div id="r"><h2 style="background:#eee">Same</h2></div>${go("r.innerHTML = r.innerHTML")}`,
      DEAD,
    ],
    ["a data attribute", go("this.dataset.n = Date.now()"), DEAD],
    ["painting a canvas as it was", `${go("c.getContext('2d').clearRect(0, 0, 9, 9)")}<canvas id="c"></canvas>`, DEAD],
    ["an exception", go("missing()"), [["press:Go", "no_effect", /missing is not defined/]]],
    ["a failed fetch", go("fetch('/fail')"), [["press:Go", "no_effect", /\b500\b/]]],
    [
      "a failed XHR",
      go("const x = new XMLHttpRequest(); x.open('POST', '/absent'); x.send()"),
      [["press:Go", "no_effect", /\b404\b/]],
    ],
    ["stored data is a doubt", go("localStorage.setItem('k', Date.now())"), [["press:Go", "unverified", /stores/]]],
    ["a long timer is a doubt", go("setTimeout(say, 20000, 'Late')"), [["press:Go", "unverified", /timer/]]],
  ]);
});

describe("settling waits for what the action started", () => {
  rig.cases([
    ["a slow request", go("fetch('/slow').then((r) => r.json()).then(() => say('Arrived'))"), changes(/Arrived/)],
    [
      "a slow XHR behind a first change",
      go(
        "say('Wait'); const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.onload = () => say('Arrived'); x.send()",
      ),
      changes(/Arrived/),
    ],
    ["a timer", go("setTimeout(say, 1100, 'Arrived')") + clock(50), changes(/Arrived/)],
    ["a timer behind a busy sign", go("say('Saving…'); setTimeout(say, 900, 'Arrived')"), changes(/Arrived/)],
    [
      "a timer, then a request",
      go("setTimeout(() => fetch('/').then(() => setTimeout(say, 100, 'Arrived')), 200)"),
      changes(/Arrived/),
    ],
    ["a script that is loaded on demand", go("import('/late.js')"), changes(/Arrived/)],
    [
      "the end of a transition",
      `<div id="p" style="height:0;transition:height .5s" ontransitionend="say('Arrived')"></div>${go("p.style.height = '40px'")}`,
      changes(/Arrived/),
    ],
    [
      "a message from a frame",
      `<script>onmessage = (e) => say(e.data)</script>${foreignFrame(rig, "/poster", go("parent.postMessage('Arrived', '*')"))}`,
      changes(/Arrived/),
    ],
    [
      "state that a loop draws",
      `<script>let n = 0; setInterval(() => say("Count " + n), 30)</script>${go("n++")}`,
      [["wait:Count 0", "satisfied"], ...changes(/Count 1/), ...changes(/Count 2/)],
    ],
    [
      "a change that a loop draws again",
      `<div id="r"></div><script>let n = 0; const draw = () => r.innerHTML = "<h2>Count " + n; setInterval(draw, 10)</script>${go("n++; draw()")}`,
      [...changes(/Count 1/), ...changes(/Count 2/)],
    ],
    ["a toast is seen before it goes", go("say('Saved'); setTimeout(say, 20000, '')"), changes(/Saved/)],
    ["a flash that has gone again", go("say('Copied'); setTimeout(say, 450, '')"), changes(/Copied/)],
  ]);

  it("gives up on a request that never ends, and says so", async () => {
    await rig.show(go("fetch('/never')"));
    const outcome = await rig.step("press:Go", { settleMs: 500 });
    expect(outcome).toMatchObject({ verdict: "unverified", unsettled: "a request to /never" });
  });

  it("does not wait for a loop that the action starts", async () => {
    await rig.show(go("setInterval(() => say(Date.now()), 16)"));
    expect(await rig.step("press:Go")).toMatchObject({ verdict: "changed", unsettled: undefined });
  });
});

describe("effects that the tree cannot show", () => {
  rig.cases([
    [
      "a theme",
      `<style>.dark { background: #000; color: #fff }</style>${go("document.body.classList.toggle('dark')")}`,
      changes(/looks different/),
    ],
    [
      "the button's own class",
      `<style>.on { background: gold }</style>${go("this.classList.toggle('on')")}`,
      [...changes(/looks different/), ...changes()],
    ],
    [
      "a style rule",
      `<style id="s"></style><h1>Head</h1>${go("s.sheet.insertRule('h1 { color: red }')")}`,
      changes(/Head/),
    ],
    [
      "an icon glyph",
      `<style>.a::before { content: "+" } .b::before { content: "-" }</style><i id="i" class="a"></i>${go("i.className = 'b'")}`,
      changes(),
    ],
    [
      "a box that moves",
      `<div id="m" style="width:20px;height:20px;background:red"></div>${go("m.style.marginLeft = '90px'")}`,
      changes(),
    ],
    [
      "a canvas",
      `${go("c.getContext('2d').fillRect(5, 5, 3, 3)")}<canvas id="c" width="900"></canvas>`,
      [...changes(/canvas/), ...DEAD],
    ],
    [
      "a canvas that a loop draws",
      `${go("x = 50")}<canvas id="c"></canvas><script>let x = 0; (function f() { const g = c.getContext("2d"); g.clearRect(0, 0, 300, 150); g.fillRect(x, 0, 20, 20); requestAnimationFrame(f) })()</script>`,
      changes(/canvas/),
    ],
    [
      "a 3D canvas",
      `${go("const g = c.getContext('webgl'); g.clearColor(1, 0, 0, 1); g.clear(g.COLOR_BUFFER_BIT)")}<canvas id="c"></canvas>`,
      [...changes(/canvas/), ...DEAD],
    ],
    ["a shake", `<h1 id="h">Head</h1>${go("h.animate({ marginLeft: '9px' }, 900)")}`, changes(/animated/)],
    [
      "an editor with a hidden field",
      `<div style="height:0;overflow:hidden"><textarea id="t"></textarea></div><pre onmousedown="t.focus(); return false">Go</pre>`,
      changes(/focus entered/),
    ],
    ["the clipboard", go("navigator.clipboard.writeText('x')"), changes(/clipboard/)],
    ["printing", go("print()"), changes(/print/)],
    ["a mail link", `<a href="mailto:a@b.example">Go</a>`, changes(/mailto/)],
    [
      "the browser's refusal of a form",
      `<form><input required aria-label="Name"><button>Go</button></form>`,
      changes(/refused the form/),
    ],
    [
      "a selection and a caret",
      `<input aria-label="Name" value="words">`,
      [
        ["press:Name", "changed"],
        ["key:Control+A", "changed", /selection/],
        ["key:Home", "changed"],
        ["key:ArrowRight", "changed", /caret/],
        ["key:F9", "no_effect"],
      ],
    ],
    [
      "a menu that opens under the pointer",
      `<style>ul { display: none } div:hover ul { display: block }</style><div><a href="#">Go</a><ul><li><a href="/next">Item</a></ul></div>`,
      [...changes(/Item/), ["press:Item", "changed", /next page/]],
    ],
    [
      "a menu that opens with the focus",
      `<style>ul { display: none } div:focus-within ul { display: block }</style><div><button>Go</button><ul><li><a href="/next">Item</a></ul></div>`,
      changes(/Item/),
    ],
    ["a popover", `<button popovertarget="p">Go</button><div id="p" popover>Inside</div>`, changes(/Inside/)],
    ["details", "<details><summary>Go</summary>Inside</details>", changes(/Inside/)],
  ]);
});
