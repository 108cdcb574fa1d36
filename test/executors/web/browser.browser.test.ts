import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createDriver } from "../../../src/step/driver.js";
import { describeRequest } from "../../../src/step/writes/request.js";
import { scratch } from "../../support/scratch.js";
import { foreignFrame, openWeb, webRig } from "./rig.js";

const rig = webRig();
const go = (script: string) => `<button onclick="${script}">Go</button>`;

describe("native dialogs", () => {
  rig.cases([
    [
      "block other steps until they are answered",
      go("say('Answer ' + confirm('Sure?'))"),
      [
        ["press:Go", "changed", /Sure\?/],
        ["press:Go", "intercepted"],
        ["dialog:dismiss", "changed", /Answer false/],
      ],
    ],
    [
      "a prompt takes text",
      go("say(prompt('Name?', 'Al'))"),
      [
        ["press:Go", "changed"],
        ["dialog:accept=Bo", "changed", /Bo/],
        ["press:Go", "changed"],
        ["dialog:accept", "changed", /Al/],
      ],
    ],
    [
      "two alike in a row",
      go("alert('Hi'); alert('Hi')"),
      [
        ["press:Go", "changed"],
        ["dialog:accept", "changed"],
        ["dialog:accept", "changed", /closed/],
      ],
    ],
    [
      "late, then with a request",
      go("setTimeout(() => confirm('Sure?') && fetch('/slow').then(() => say('Done')), 200)"),
      [
        ["press:Go", "changed", /Sure/],
        ["dialog:accept", "changed", /Done/],
      ],
    ],
    [
      "in a foreign frame",
      foreignFrame(rig, "/asks", go("say('Answer ' + confirm('Sure?'))")),
      [
        ["press:Go", "changed", /Sure/],
        ["dialog:accept", "changed", /Answer true/],
      ],
    ],
    [
      "before leaving",
      `<a href="/next">Go</a><script>onbeforeunload = (e) => e.preventDefault()</script>`,
      [
        ["press:Go", "changed"],
        ["dialog:dismiss", "changed"],
        ["open:/next", "changed"],
        ["dialog:accept", "changed", /next page/],
      ],
    ],
    [
      "while the page loads",
      "<a href='/greets'>Go</a>",
      [
        ["press:Go", "changed", /Welcome/],
        ["dialog:accept", "changed"],
        ["expect:Loaded@0", "satisfied"],
      ],
    ],
  ]);
});

describe("navigation", () => {
  rig.cases([
    [
      "there, back and forward",
      `<h1>First</h1><a href="/next">Go</a>`,
      [
        ["press:Go", "changed", /next page/],
        ["back", "changed", /First/],
        ["forward", "changed", /next page/],
        ["forward", "rejected"],
        ["reload", "satisfied"],
      ],
    ],
    [
      "within the document",
      go("history.pushState(0, '', '/two'); onpopstate = () => say('Popped')"),
      [
        ["press:Go", "changed", /two/],
        ["back", "changed", /Popped/],
      ],
    ],
    ["to a slow server", `<form action="/slow"><button>Go</button></form>`, [["press:Go", "changed", /slow/]]],
    ["by a late script", go("setTimeout(() => location = '/next', 300)"), [["press:Go", "changed", /next page/]]],
    ["inside a frame", foreignFrame(rig, "/links", `<a href="/next">Go</a>`), [["press:Go", "changed", /next page/]]],
    ["to an empty answer", `<a href="/hit/204">Go</a>`, [["press:Go", "no_effect"]]],
    ["to a missing page", "", [["open:/absent", "changed", /404/]]],
    ["into a redirect loop", "", [["open:/loop", "not_delivered", /loop/]]],
    [
      "never to a script or a file",
      "",
      [
        ["open:javascript:say(1)", "rejected"],
        ["open:file:///no/such/file", "rejected"],
      ],
    ],
  ]);

  it("explains a first page that cannot be opened", async () => {
    await expect(openWeb(`${rig.site.url}/loop`)).rejects.toThrow(/redirects in a loop/);
  });
});

describe("tabs", () => {
  rig.cases([
    [
      "a new one is followed, and left when it closes",
      `<h1>First</h1><a href="/next" target="_blank">Go</a>`,
      [
        ["press:Go", "changed", /next page/],
        ["press:Close", "changed", /First/],
      ],
    ],
    [
      "they can be switched and closed",
      `<h1>First</h1>${go("window.open('OTHER/next', '', 'width=400')")}`,
      [
        ["press:Go", "changed", /next page/],
        ["window:switch=1", "changed", /First/],
        ["window:switch=Nowhere", "rejected", /"Next"/],
        ["window:close=Next", "changed"],
        ["window:close", "rejected"],
      ],
    ],
    [
      "one that a script writes",
      go("window.open().document.write('<h1>Written</h1>')"),
      [
        ["press:Go", "changed", /Written/],
        ["back", "changed", /Go/],
      ],
    ],
    [
      "by the middle button",
      `<a href="/next">Go</a>`,
      [[{ verb: "press", target: "Go", button: "middle" }, "changed", /next page/]],
    ],
  ]);
});

describe("downloads", () => {
  rig.cases([
    ["of an attachment", `<a href="/file">Go</a>`, [["press:Go", "changed", /a\.csv/]]],
    [
      "in a new tab",
      `<a href="/file" target="_blank">Go</a>`,
      [
        ["press:Go", "changed", /a\.csv/],
        ["expect:Go", "satisfied"],
      ],
    ],
    [
      "made by a script",
      go(
        "Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: 'b.txt' }).click()",
      ),
      [["press:Go", "changed", /b\.txt/]],
    ],
  ]);

  it("are kept where asked", async () => {
    const driver = createDriver(await openWeb(rig.site.page(`<a href="/file">Go</a>`), { downloads: scratch() }));
    const { events } = await driver.step({ verb: "press", target: "Go" }).finally(() => driver.close());
    expect(readFileSync(events.find(({ type }) => type === "download").path, "utf8")).toBe("1,2");
  });
});

describe("requests that are held back", () => {
  const perform = async (html: string, rules: object) => {
    const seen = await rig.show(html);
    const target = { handle: seen.nodes.find(({ name }) => name === "Go").handle };
    const { events } = await rig.driver.executor.perform(
      { verb: "press", target },
      { seen, settleMs: 10_000, ...rules },
    );
    return events.filter(({ type }) => type === "held").map(({ method, why }) => `${method} ${why}`);
  };
  const post = (path: string, query: string) =>
    `fetch('/hit/${path}', { method: 'POST', body: JSON.stringify({ query: '${query}' }) })`;

  const judge = (request) => (describeRequest(request).safe ? undefined : "write");
  const requests = { judge, messages: { remote: true } };

  it("are writes, but no reads and no GraphQL queries", async () => {
    const script = `${post("query", "{ a }")}.then(() => ${post("mutation", "mutation { a }")}).catch(() => fetch('/hit/read'))`;
    expect(await perform(go(script), { requests })).toEqual(["POST write"]);
    expect(rig.site.hits).toEqual(["query", "read"]);
  });

  it("are forms, and pages of other origins, in a new tab too", async () => {
    expect(await perform(`<form method="post" action="/hit/form"><button>Go</button></form>`, { requests })).toEqual([
      "POST write",
    ]);
    for (const target of ["_self", "_blank"]) {
      const link = `<a href="OTHER/hit/away" target="${target}">Go</a>`;
      expect(await perform(link, { origins: [rig.site.url] })).toEqual(["GET origin"]);
      expect(rig.site.hits).toEqual([]);
      await rig.expectSteps([["expect:Go", "satisfied"]]);
    }
  });
});
