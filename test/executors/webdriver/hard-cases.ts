// What real drivers without BiDi have got wrong, on one page.
import { expect } from "vitest";
import { createDriver } from "../../../src/step/driver.js";
import { serveSite } from "../../support/site.js";

export async function expectHardCases(open) {
  const site = await serveSite();
  const form = site.page(
    `<input aria-label="Code" id="c"><button onclick="hit(c.value); this.textContent = 'Sent'">Go</button>`,
  );
  const page = site.page(`<button>Dead</button> <span id="t"></span>
    <iframe src="${form.replace("127.0.0.1", "localhost")}"></iframe> <div style="height: 4000px"></div>
    <button style="position: fixed; top: 0; right: 0" onclick="hit(scrollY); this.remove()">Where</button>
    <script>setInterval(() => (t.textContent = Date.now()), 1000)</script>`);
  const driver = createDriver(await open(page));
  const verdicts = [];
  const scroll = { verb: "scroll", dx: 0, dy: 300 };
  try {
    for (const action of [
      { verb: "press", target: "Dead" },
      { verb: "set", target: "Code", value: "0150" },
      { verb: "press", target: "Go" },
      scroll,
      scroll,
      { verb: "press", target: "Where" },
    ])
      verdicts.push((await driver.step(action)).verdict);
  } finally {
    await driver.close();
    await site.close();
  }
  expect([verdicts, site.hits]).toEqual([
    ["no_effect", "changed", "changed", "changed", "changed", "changed"],
    ["0150", "600"],
  ]);
}
