import { webRig } from "./rig.js";

const rig = webRig();
const GO = `<button type="button" onclick="hit('go'); say('Done')">Go</button>`;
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
    `${FAR}<div style="content-visibility:auto;contain-intrinsic-size:500px"><div style="height:900px"></div>${GO}</div>`,
    [["press:Go", "changed"]],
    ["go"],
  ],
  [
    "a change inside a view transition",
    `<button onclick="document.startViewTransition(() => say(out.textContent + 'Next'))">Go</button>`,
    [
      ["press:Go", "changed", /Next/],
      ["press:Go", "changed", /NextNext/],
    ],
  ],
  [
    "results that wait for typing to pause",
    `<input aria-label="Search" oninput="clearTimeout(window.t); t = setTimeout(() => say('3 results'), 800)">`,
    [["set:Search=mug", "changed", /3 results/]],
  ],
]);
