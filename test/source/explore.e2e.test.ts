import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { proofwalk } from "../support/cli.js";
import { project } from "../support/project.js";
import { serveSite } from "../support/site.js";

const reportIn = (cwd) => JSON.parse(readFileSync(join(cwd, "run", "report.json"), "utf8"));
const page = (body) =>
  `<!doctype html><html lang="en"><title>Shop</title><style>a,button{display:inline-block;padding:12px}</style>\n${body}\n`;

test("after init, --changed goes to the changed page, names the lines, and leaves the rest", async () => {
  const cwd = project({
    "index.html": page(["about", "blog", "cart"].map((name) => `<a href="${name}.html">The ${name}</a>`).join("")),
    "about.html": page("<h1>About</h1>"),
    "blog.html": page("<h1>Blog</h1>"),
    "cart.html": page("<h1>Cart</h1>"),
  });
  for (const line of ["init -b main", "add .", "commit -m one"])
    execaSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.test", ...line.split(" ")], { cwd });
  const cart =
    '<h1>Cart</h1>\n<button>Apply coupon</button>\n<button id="sum">Total</button><script src="cart.js"></script>';
  project({ "cart.html": page(cart), "cart.js": "sum.onclick = () => {\n  sum.items.length;\n};\n" }, cwd);
  await proofwalk(["init"], { cwd });
  const { stdout, stderr } = await proofwalk(["explore", "--changed", "--no-confirm", "--out", "run"], { cwd });
  expect(stdout, stderr).toContain('Saw 2 of 2 files changed since "main"');
  const { findings, screens } = reportIn(cwd);
  expect(Object.fromEntries(findings.map(({ kind, code }) => [kind, code]))).toEqual({
    "dead-control": { file: "cart.html", line: 3 },
    "page-error": { file: "cart.js", line: 2 },
  });
  expect(screens.filter(({ url }) => /about|blog/.test(url))).toEqual([]);
}, 240_000);

test("an error overlay is a finding, and a toolbar and its requests are not", async () => {
  const site = await serveSite();
  const target = site.page(`<h1>Shop</h1><button id="edit">Show the editor</button><script>
    const add = (tag, html) => (document.body.appendChild(document.createElement(tag)).attachShadow({ mode: "open" }).innerHTML = html);
    add("nextjs-portal", '<button style="color:#eee;background:#fff" onclick="hit(1)">Route</button>');
    edit.onclick = () => {
      fetch("/__nextjs_original-stack-frames", { method: "POST", body: "{}" });
      add("vite-error-overlay", '<pre class="message-body">Unexpected token</pre><a href="/hit/2">Open</a>');
    };</script>`);
  const cwd = project({});
  await proofwalk(["explore", target, "--no-confirm", "--out", "run"], { cwd }).finally(site.close);
  const { findings, coverage } = reportIn(cwd);
  expect(findings.map(({ summary }) => summary)).toEqual([expect.stringContaining("overlay: Unexpected token")]);
  expect([site.hits, coverage.held]).toEqual([[], []]);
}, 240_000);

test("a scenario's finding names the line of its control", async () => {
  const cwd = project({
    "index.html": page(`<h1>Prices</h1><form id="form">
      <label>Name <input id="item" required></label>
      <label>Price <input id="price" type="number" required></label>
      <button>Add</button>
    </form><ul id="list"></ul><script>
      const rows = JSON.parse(localStorage.rows ?? '["Tea: 3", "Mug: 9"]');
      const draw = () => list.replaceChildren(...rows.map((row) => Object.assign(document.createElement("li"), { textContent: row })));
      form.onsubmit = (event) => {
        event.preventDefault();
        rows.push(item.value + ": " + price.value);
        localStorage.rows = JSON.stringify(rows);
        form.reset();
        draw();
      };
      draw();
    </script>`),
  });
  await proofwalk(["explore", "./", "--max-steps", "15", "--no-confirm", "--out", "run"], { cwd });
  const negative = reportIn(cwd).findings.find(({ summary }) => summary.includes("negative"));
  expect(negative).toMatchObject({ kind: "accepts-invalid", code: { file: "index.html", line: 4 } });
}, 240_000);
