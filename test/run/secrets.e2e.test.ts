import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { runInto } from "./explored.js";

const [PASSWORD, COOKIE, KEY] = ["Quince71pear", "c00kie".repeat(4), `sk_test_${"k3y".repeat(8)}`];
const env = { CI_TOKEN: "plum-7Qx-marmot" };
const asked = [];
let loads = 0;

const page = (html) => (request, response) => {
  asked.push(request.url);
  if (!request.headers.authorization) return response.writeHead(401, { "www-authenticate": "Basic realm=x" }).end();
  response.writeHead(200, { "content-type": "text/html" });
  response.end(`<!doctype html><title>Desk</title><h1>Desk</h1>${html(request)}`);
};
const site = await serveSite({
  "/": page(() => `<a href="/bills?access_token=l1nkT0kenl1nkT0ken${++loads}">Bills</a>`),
  "/bills": page(
    ({ headers }) => `<p>${headers.cookie}<p>${headers.authorization}<script>throw Error("Bad ${KEY}${loads}")</script>
      <select aria-label="Plan" onchange="out.append('Price: $NaN'); fetch('/?plan=' + value)">
        <option>Basic<option>{{CI_TOKEN}}</select><p id="out">`,
  ),
});
afterAll(() => site.close());

test("undeclared secrets are in no output, the page names no variable, and its findings replay", async () => {
  const state = join(scratch(), "state.json");
  const cookies = [{ name: "sid", value: COOKIE, url: site.url }];
  writeFileSync(state, JSON.stringify({ cookies }));
  const login = ["--storage-state", state];
  const target = site.url.replace("//", `//dev:${PASSWORD}@`);
  const { report, folder, read } = await runInto(["explore", target, "--max-steps", "6", ...login], { env });
  expect(report.findings.map(({ kind, confirmation }) => `${kind} ${confirmation}`)).toEqual(
    expect.arrayContaining(["raw-text confirmed", "page-error confirmed"]),
  );
  const rechecked = await proofwalk(["recheck", folder, ...login], { env: { ...env, TARGET_PASSWORD: PASSWORD } });
  expect(rechecked.stdout).toContain(`${report.findings.length} still there.`);
  const exported = await proofwalk(["export", folder], { env });
  expect(exported.stdout.match(/secret\("\w+"/g)).toEqual(['secret("TARGET_PASSWORD"']);

  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(jsonl?|md|html)$/.test(file));
  const all = [...files.map((file) => read(file)), rechecked.stdout, exported.stdout].join();
  const basic = Buffer.from(`dev:${PASSWORD}`).toString("base64");
  expect([PASSWORD, basic, COOKIE, "k3yk3y", "l1nkT0ken"].filter((secret) => all.includes(secret))).toEqual([]);
  expect(asked.join()).not.toContain(env.CI_TOKEN);
});
