// Where a browser behind WebDriver differs from Chromium over CDP.
import { describe, expect, it } from "vitest";
import { foreignFrame, webRig } from "../web/rig.js";
import { hasChrome, hasFirefox, openBrowser } from "./rig.js";

describe.runIf(hasFirefox)("Firefox", () => {
  const rig = webRig({}, (url) => openBrowser("firefox", url));
  const form = `<input aria-label="Code" id="c"><button onclick="hit(c.value); say('Sent')">Go</button>`;
  rig.cases([
    [
      "a page that asks before leaving is left",
      `<a href="/next">Go</a><script>onbeforeunload = (e) => e.preventDefault()</script>`,
      [["press:Go", "changed", /next page/]],
    ],
    [
      "a button's own pressed look is no effect",
      `<button onclick="this.dataset.n = 1">Go</button>`,
      [["press:Go", "no_effect"]],
    ],
    [
      "input reaches a frame of another site",
      foreignFrame(rig, "/form", form),
      [
        ["set:Code=0150", "changed"],
        ["press:Go", "changed"],
      ],
      ["0150"],
    ],
    [
      "an HTML drag is dropped",
      `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')" ondragend="hit('end')">Card</p>
       <p ondragover="return false" ondrop="say('Got ' + event.dataTransfer.getData('text')); return false">Bin</p>`,
      [["drag:Card->Bin", "changed", /Got card/]],
      ["end"],
    ],
  ]);

  it("types after a field's text, with no error of its own in the page", async () => {
    await rig.show(`<input aria-label="Mail" type="email" value="a@"><input aria-label="Name" value="Ka">`);
    for (const target of ["Mail", "Name"])
      expect(await rig.step({ verb: "type", target, text: "ri" })).toMatchObject({ verdict: "changed", events: [] });
    expect((await rig.driver.observe()).nodes.map(({ value }) => value)).toEqual(["a@ri", "Kari"]);
  });
});

describe.runIf(hasChrome)("chromedriver", () => {
  const rig = webRig({}, (url) => openBrowser("chrome", url));

  it("forks with the present storage, or fresh without it", async () => {
    await rig.show("<p>Page</p>");
    await rig.step({ verb: "state", area: "local", key: "basket", value: "2" });
    const stored = [];
    for (const fresh of [false, true]) {
      const fork = await rig.driver.executor.fork({ fresh });
      stored.push(await fork.queries.state({ area: "local" }).finally(() => fork.close()));
    }
    expect(stored).toEqual([{ basket: "2" }, {}]);
  });

  it.each([
    ["origin", `<a href="OTHER/hit/away" target="_blank">Go</a>`],
    ["origin", `<button onclick="window.open('OTHER/hit/away')">Go</button>`],
    ["write", `<form method="post" action="/hit/form" target="_blank"><button>Go</button></form>`],
  ])("holds back the first request of a new tab (%s): %s", async (why, html) => {
    const seen = await rig.show(html);
    const target = { handle: seen.nodes.find(({ name }) => name === "Go").handle };
    const judge = ({ method }) => (method === "GET" ? undefined : "write");
    const rules = { requests: { judge, messages: { local: "write", remote: true } }, origins: [rig.site.url] };
    const { events } = await rig.driver.executor.perform(
      { verb: "press", target },
      { seen, settleMs: 10_000, ...rules },
    );
    expect([events, rig.site.hits]).toMatchObject([[{ type: "held", why }], []]);
  });
});
