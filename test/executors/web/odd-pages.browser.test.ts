import { webRig } from "./rig.js";

const rig = webRig();
const go = (script) => `<button onclick="${script}">Go</button>`;
const FAR = `<div style="height:3000px"></div>`;
const PICTURE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";

rig.cases([
  [
    "an area of an image map",
    `${FAR}<img usemap="#m" width="200" height="100" alt="Map" src="${PICTURE}"><map name="m">
      <area shape="circle" coords="50,50,30" alt="West" href="#w" onclick="hit('west'); say('West side')">
      <area shape="poly" coords="100,0,200,0,200,100" alt="East" href="#e" onclick="hit('east'); say('East side')"></map>`,
    [
      ["press:link:East", "changed"],
      ["press:link:West", "changed"],
    ],
    ["east", "west"],
  ],
  [
    "a control past the guessed size of content that is not drawn yet",
    `${FAR}<div style="content-visibility:auto;contain-intrinsic-size:500px"><div style="height:900px"></div>${go("hit('go'); say('Done')")}</div>`,
    [["press:Go", "changed"]],
    ["go"],
  ],
  [
    "a change inside a view transition",
    go("document.startViewTransition(() => say(out.textContent + 'Next'))"),
    [
      ["press:Go", "changed", /Next/],
      ["press:Go", "changed", /NextNext/],
    ],
  ],
  [
    "a task that is scheduled",
    go("scheduler.postTask(() => say('Late'), { delay: 600 })"),
    [["press:Go", "changed", /Late/]],
  ],
  [
    "the first message of a new worker",
    go("new Worker('data:,setTimeout(postMessage, 400, 1)').onmessage = () => say('Ready')"),
    [["press:Go", "changed", /Ready/]],
  ],
  [
    "the browser's own picker",
    `<input id="day" type="date">${go("day.showPicker()")}`,
    [["press:Go", "changed", /picker/]],
  ],
  [
    "a canvas that a worker draws is a doubt",
    `<canvas id="c"></canvas>${go("w.postMessage(1)")}<script>w = new Worker("data:,"); c.transferControlToOffscreen()</script>`,
    [["press:Go", "unverified", /worker/]],
  ],
  [
    "results that wait for typing to pause",
    `<input aria-label="Search" oninput="clearTimeout(window.t); t = setTimeout(() => say('3 results'), 800)">`,
    [["set:Search=mug", "changed", /3 results/]],
  ],
]);
