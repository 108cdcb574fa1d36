// Driving behind a login: secrets, profiles, saved state, notes and the report.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, expect, it } from "vitest";
import { homePath } from "../../../src/core/paths.js";
import { readHelperFile } from "../../../src/host/helper-file.js";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { untilGone } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";

const TOKEN = 'plum "7Qx"&marmot/é';
const PASSWORD = "written-out-walrus";
const LEAK = /plum|marmot|walrus/i;

const page = (body: string) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Desk</title>${body}`;
const SIGN_IN = `<label>Token <input id="token" style="color: #f00"></label> <label>Password <input id="pass" type="password"></label>
  <button onclick="document.cookie = 'user=ada'; localStorage.token = token.value; localStorage.pass = pass.value;
    location = '/?token=' + encodeURIComponent(token.value)">Sign in</button>`;
const INSIDE = `<h1>Orders</h1> <p>Total 42</p> <p style="color: #f00; font-size: 30px" id="echo"></p> <script>
  echo.textContent = (localStorage.token ?? "") + " " + (localStorage.pass ?? "");
  console.log(JSON.stringify({ ...localStorage })); fetch("/api?" + new URLSearchParams({ ...localStorage }))</script>`;
const site = await serveSite({
  "/": ({ headers }, response) =>
    response.setHeader("content-type", "text/html").end(page(headers.cookie === "user=ada" ? INSIDE : SIGN_IN)),
});
afterAll(async () => {
  await proofwalk(["session", "close", "--all"]);
  await site.close();
});

const cwd = scratch();
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => !path.startsWith(homePath("profiles")) && statSync(path).isFile());

/** The page shows secrets in pure red, and nothing else. */
async function showsRed(file: string): Promise<boolean> {
  const pixels = await sharp(file).removeAlpha().raw().toBuffer();
  return pixels.some((red, at) => at % 3 === 0 && red === 255 && pixels[at + 1] === 0 && pixels[at + 2] === 0);
}

it("a secret and a password are in no reply, file or picture of a session", async () => {
  await proofwalk(["session", "open", site.url, "--as", "desk", "--profile", "ada", "--mission", "Check the total"], {
    cwd,
  });
  const steps = ["set:Token={{DESK_TOKEN}}", `set:Password=${PASSWORD}`, "press:Sign in", "wait:Orders"];
  const missing = await proofwalk(["act", "@desk", ...steps]);
  expect(missing).toMatchObject({ exit: 64, stderr: expect.stringContaining("{{DESK_TOKEN}} is not set") });

  // The helper was started without the variable, so it must come from this caller.
  const replies = [await proofwalkJson(["act", "@desk", ...steps], { env: { DESK_TOKEN: TOKEN } })];
  for (const line of [
    ["snapshot", "--all"],
    ["source"],
    ["logs", "--level", "debug"],
    ["state get", "local"],
    ["find", "css:#echo"],
    ["inspect", "id:echo", "--highlight"],
    ["capture", "--annotate", "--full"],
    ["capture", "--zoom", "id:echo"],
    ["check"],
    ["note", "Total 42", `The total is wrong for ${TOKEN}`, "--severity", "high"],
    ["explore", "--max-steps", "0", "--no-confirm"],
    ["report"],
  ]) {
    const [name = "", ...rest] = line;
    replies.push(await proofwalkJson([...name.split(" "), "@desk", ...rest], { cwd }));
  }
  expect(replies.filter(({ exit }) => exit !== 0)).toEqual([]);
  expect(JSON.stringify(replies)).not.toMatch(LEAK);
  expect(replies[1].text).toContain("{{DESK_TOKEN}} {{PASSWORD}}");

  const files = filesIn(homePath());
  const pictures = files.filter((file) => file.endsWith(".png") && !file.includes("/findings/"));
  const inText = (file: string) => LEAK.test(readFileSync(file, "latin1").replace(/base64,[\w+/=]+/g, ""));
  expect(files.filter((file) => !/\.(png|jpg|webp)$/.test(file) && inText(file))).toEqual([]);
  expect(pictures.length).toBeGreaterThan(5);
  for (const picture of pictures) expect(await showsRed(picture), picture).toBe(false);
});

it("the session's report is that of a run, with the note and the steps to it", async () => {
  const { folder } = (await proofwalkJson(["report", "@desk"], { cwd })).data;
  const report = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
  expect(report).toMatchObject({ schema_version: 1, status: "completed", mission: "Check the total" });
  expect(report.steps.map((step) => step.verdict)).toEqual(["changed", "changed", "changed", "satisfied"]);
  const noted = report.findings.find(({ source }) => source === "model");
  expect(noted).toMatchObject({ severity: "high", summary: "The total is wrong for {{DESK_TOKEN}}" });
  expect(JSON.stringify(noted.elements)).toContain("Total 42");
  expect(readFileSync(join(folder, noted.repro), "utf8")).toContain("{{DESK_TOKEN}}");
  for (const file of [noted.evidence, "report.md", "report.html"])
    expect(statSync(join(folder, file)).size).toBeGreaterThan(500);
});

it("a new helper hides the secrets that the last one typed", async () => {
  const helper = readHelperFile("desk").pid;
  process.kill(helper);
  await untilGone([helper]);
  const { stdout } = await proofwalk(["snapshot", "@desk"], { env: { DESK_TOKEN: TOKEN } });
  expect(stdout).toMatch(/\{\{DESK_TOKEN\}\}.*opened again/s);
  expect(stdout).not.toContain("marmot");
});

it("a profile serves one run at a time, and keeps the login for the next", async () => {
  const look = ["capture", site.url, "--profile", "ada", "--out", "unmasked.png"];
  expect(await proofwalk(look)).toMatchObject({ exit: 1, stderr: expect.stringMatching(/profile ada is in use/) });
  await proofwalk(["session", "close", "desk"]);
  expect((await proofwalk(look, { cwd })).exit).toBe(0);
  // Nobody has told this run what is secret, which also shows that the test can see a leak.
  expect(await showsRed(join(cwd, "unmasked.png"))).toBe(true);
});

it("starts from Playwright's storage state", async () => {
  const cookie = { name: "user", value: "ada", domain: "127.0.0.1", path: "/", expires: -1, sameSite: "Lax" };
  const origins = [{ origin: site.url, localStorage: [{ name: "token", value: "from the file" }] }];
  writeFileSync(join(cwd, "auth.json"), `\ufeff// Ada\r\n${JSON.stringify({ cookies: [cookie], origins })}`);
  const { stdout } = await proofwalk(["snapshot", site.url, "--storage-state", "auth.json"], { cwd });
  expect(stdout).toMatch(/Orders.*from the file/s);
});

it("explores from behind the login of a setup journey", async () => {
  const steps = ["set:Token={{DESK_TOKEN:-guest}}", "press:Sign in", "wait:Orders"];
  writeFileSync(join(cwd, "login.json"), JSON.stringify({ target: site.url, steps }));
  const { data } = await proofwalkJson(["explore", "--setup", "login.json", "--max-steps", "0"], { cwd });
  expect(data.findings).toContainEqual(expect.objectContaining({ kind: "failed-request" }));
});
