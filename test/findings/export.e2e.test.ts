import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync } from "@swc/core";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { playwrightOf } from "../../src/findings/export/playwright/index.js";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { hostileText } from "../support/hostile.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { playwrightProject } from "./runner.js";

const site = await serveSite();
afterAll(() => site.close());

const FORM = `<style>.icon::before{content:"\\f013"} #all::before{content:"»"}</style>
  <input id="all" type="checkbox" onchange="hit('all')">
  <label>Pass <input type="password" oninput="this.value=='birch-9-Lantern'&&hit('pass')"></label>
  <label>Size <select onchange="hit(this.value)"><option>S<option>L</select></label>
  <label><input type="checkbox" onchange="hit('gift')"> Gift</label>
  <details><summary onclick="hit('more')">More</summary><h2>Small print</h2></details>
  <table>${["Row 1", "Row 10"].map((row) => `<tr><td>${row}<td><button onclick="hit('${row}');this.disabled=true">Edit</button>`).join("")}</table>
  <button onclick="hit('said '+(this.textContent=prompt('Name?')))"><i class="icon"></i> Say "it" (now)</button>
  <button onclick="file.click()">Attach</button><input id="file" type="file" hidden onchange="hit(this.files[0].name);document.body.append('Attached')">
  <div onclick="hit('tile');this.append('!')" style="cursor:pointer">Tile</div>
  <iframe title="Pay" src="/pay"></iframe><a href="/terms" target="_blank">Terms</a>`;

test("a session runs again as a Playwright test, and as a journey", async () => {
  Object.assign(site.routes, {
    "/": FORM,
    "/pay": `<button onclick="hit('framed');this.append('!')">Confirm</button>`,
    "/terms": `<h1>The terms</h1><button onclick="hit('agreed');this.append('!')">Agree</button>`,
  });
  const project = await playwrightProject();
  const how = { cwd: project.folder, env: { PASS: "birch-9-Lantern" } };
  writeFileSync(join(project.folder, "note.txt"), "hello");
  const steps = [
    ...["set:Pass={{PASS}}", "set:Size=L", "set:Gift=true", "press:»", "press:More"],
    { verb: "press", target: { role: "button", name: "Edit", within: "Row 1" } },
    ...["press:Say", { verb: "dialog", answer: "accept", text: "Kim" }, "press:Attach", "upload:note.txt"],
    ...["press:Tile", "press:Confirm", "press:Terms", "wait:The terms|!Not found", "press:Agree"],
  ];
  const HITS = ["pass", "L", "gift", "all", "more", "Row 1", "said Kim", "note.txt", "tile", "framed", "agreed"];
  const made = async () => {
    await expect.poll(() => site.hits.toSorted()).toEqual(HITS.toSorted());
    site.hits.length = 0;
  };
  await proofwalk(["session", "open", site.url, "--as", "form"], how);
  const acted = await proofwalk(["run", "-", "--target", "@form"], { ...how, input: JSON.stringify(steps) });
  await proofwalk(["session", "close", "form"], how);
  expect(acted).toMatchObject({ exit: 0 });
  await made();

  expect(await proofwalk(["export", "@form", "--out", "form.spec.js"], how)).toMatchObject({ exit: 0, stderr: "" });
  const source = readFileSync(join(project.folder, "form.spec.js"), "utf8");
  expect(source).toContain('.fill(secret("PASS"))');
  expect(source).toContain('expect(page.getByText("Small print")');
  expect(source).not.toContain(how.env.PASS);
  expect(await project.run({ env: how.env })).toMatchObject([{ status: "passed", error: undefined }]);
  await made();

  await proofwalk(["export", "@form", "--out", "form.json"], how);
  expect(await proofwalk(["run", "form.json"], how)).toMatchObject({ exit: 0 });
  await made();
}, 240_000);

test("the kinds that the sample shop lacks fail until they are fixed", async () => {
  const page = (broken) => `<h1>Settings</h1><p>Choose how it looks.</p>
    <nav style="display:flex;flex-wrap:wrap;width:${broken ? 380 : 600}px">
    ${["Home", "Shop", "Story", "Help"].map((name) => `<a href="/${name}" style="width:100px;padding:10px;background:#eee">${name}</a>`).join("")}</nav>
    <p>${["Bold", "Italic"].map((name) => `<button aria-label="${name}" style="padding:0;width:${broken ? 12 : 30}px;height:${broken ? 12 : 30}px"></button>`).join("")}</p>
    <p style="position:relative"><button style="padding:12px">Apply</button>
    ${broken ? '<span style="position:absolute;left:0;top:0;width:200px;height:60px"></span>' : ""}</p>
    <div style="position:relative;width:${broken ? 1500 : 600}px;background:#eee">Wide<span style="position:absolute;left:-300px">Drawer</span></div>
    <p>${broken ? '<span id="wait">Loading…</span>' : "Nothing new."}</p>`;
  site.routes["/kinds"] = page(true);
  const project = await playwrightProject();
  const run = join(scratch(), "run");
  const { data } = await proofwalkJson([
    "explore",
    `${site.url}/kinds`,
    "--max-steps",
    "0",
    "--no-confirm",
    "--out",
    run,
  ]);
  expect(data.findings.map(({ kind }) => kind).sort()).toEqual([
    "obscured-control",
    "overflow",
    "small-target",
    "stray-wrap",
    "stuck-loading",
  ]);
  await proofwalk(["export", run, "--out", join(project.folder, "kinds.spec.ts")]);
  const failed = await project.run({ patience: 1000 });
  expect(failed).toMatchObject(
    Array(5).fill({ status: "failed", error: expect.stringMatching(/toBe\(|toBeHidden|toBeLessThan/) }),
  );
  site.routes["/kinds"] = page(false);
  expect(await project.run()).toMatchObject(Array(5).fill({ status: "passed" }));
}, 240_000);

function flowWith(text, kind) {
  const element = { role: "text", name: text, text, selector: `#a${text}`, box: {} };
  const quoted = `holds ${JSON.stringify(`x${text}`)}`;
  const finding = {
    id: "a",
    kind,
    source: "measured",
    summary: quoted,
    measured: quoted,
    expected: `4.5${text}`,
    elements: [element, element],
  };
  const target = { role: "button", name: `a${text}`, within: `b${text}` };
  const actions = [
    { verb: "open", url: `/${text}` },
    { verb: "set", target: `css:a${text}`, value: `v${text}` },
    { verb: "key", keys: `k${text}` },
    { verb: "state", area: "local", key: `k${text}`, value: `v${text}` },
    { verb: "menu", path: [`m${text}`] },
    { verb: "press", target },
    { verb: "dialog", answer: "accept", text: `t${text}` },
    { verb: "press", target },
  ];
  const conditions = { locale: `l${text}` };
  return {
    name: `n${text}`,
    target: `http://localhost/${text}`,
    conditions,
    steps: actions.map((action) => ({ action })),
    finding,
  };
}

test("no text from an app changes the shape of the generated code", () => {
  const blank = (key, value) =>
    /^(span|ctxt|start|end)$/.test(key) ? undefined : /^(String|Numeric)Literal$/.test(value?.type) ? "literal" : value;
  const shape = (text, kind) =>
    JSON.stringify(parseSync(playwrightOf([flowWith(text, kind)]).source, { syntax: "typescript" }), blank, 1);
  const kinds = fc.constantFrom("raw-text", "page-error", "failed-request", "dead-control", "low-contrast", "visual");
  const texts = hostileText.filter((text) => !text.includes("{{"));
  fc.assert(
    fc.property(texts, kinds, (text, kind) => void expect(shape(text, kind)).toBe(shape("plain", kind))),
    { seed: 8, numRuns: 80 },
  );
});

test("what Playwright cannot do is said, and fails the test", () => {
  const { source, unexpressed } = playwrightOf([flowWith("", "visual")]);
  expect(unexpressed).toEqual([expect.stringContaining("cannot be measured"), expect.stringContaining("menu")]);
  expect(source.match(/expect\(false, /g)).toHaveLength(2);
  expect(() => playwrightOf([{ ...flowWith("", "visual"), target: "sim:booted" }])).toThrow(/--format xcuitest/);
});
