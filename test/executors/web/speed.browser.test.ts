import { describe, expect, it } from "vitest";
import { webRig } from "./rig.js";

const rig = webRig();
const go = (script: string) => `<button onclick="${script}">Go</button>`;
const changes = (says?: RegExp) => [["press:Go", "changed", says]];

describe("animations are run to their end at once", () => {
  rig.cases([
    [
      "the app gets the event of each",
      `<style>@keyframes in { from { opacity: 0 } }</style><p id="p" style="transition:margin 1.9s" ontransitionend="this.style.animation = 'in 1.9s'" onanimationend="say('Arrived')">Panel</p>${go("p.style.marginLeft = '90px'")}`,
      changes(/Arrived/),
    ],
    [
      "a timer that goes with one is still waited for",
      `<p id="p" style="transition:opacity .9s">Row</p>${go("p.style.opacity = 0; setTimeout(say, 900, 'No rows')")}`,
      changes(/No rows/),
    ],
    [
      "a message that only an animation shows is seen",
      `<style>@keyframes flash { 20%, 80% { opacity: 1 } }</style><p id="p" style="opacity:0">Copied</p>${go("p.style.animation = 'flash 1.5s'")}`,
      changes(/Copied/),
    ],
  ]);
});

it("does not wait for a long poll that an action starts", async () => {
  await rig.show(go("say('Joined'); (async () => { for (;;) await fetch('/slow') })()"));
  expect(await rig.step("press:Go", { settleMs: 30_000 })).toMatchObject({ verdict: "changed", unsettled: undefined });
});

it("leaves nothing of the app behind when a restart reuses the tab", async () => {
  rig.site.routes["/"] = `<p id="out"></p>
    <button onclick="localStorage.a = sessionStorage.a = name = document.cookie = 'a=1'; history.pushState(0, '', '#a');
      onbeforeunload = onpagehide = () => (localStorage.late = 1);
      caches.open('a').then(() => (indexedDB.open('a').onsuccess = () => (out.textContent = 'Stored')))">Go</button>
    <script>Promise.all([indexedDB.databases(), caches.keys()]).then(([bases, kept]) => {
      const found = [localStorage, sessionStorage, name, document.cookie, bases, kept].map(({ length }) => length);
      out.textContent = "Found " + found.join("") + " after " + history.length;
    })</script>`;
  await rig.step("open:/");
  await rig.expectSteps([...changes(), ["wait:Stored", "satisfied"]]);
  const { app } = rig.driver.executor;
  const { tab } = app.context;
  await rig.expectSteps([
    ["restart", "changed"],
    ["wait:Found 000000", "satisfied"],
    ["back", "rejected"],
  ]);
  expect(app.context.tab).toBe(tab);
  await rig.step("appearance:dark");
  await rig.step("restart");
  expect(app.context.tab).not.toBe(tab);
});
