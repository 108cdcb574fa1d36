import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { explored, runInto } from "./explored.js";

const env = { DESK_PASSWORD: "Quince-and-pear-71" };
const SIGN_IN = ["set:Password={{DESK_PASSWORD}}", "press:Enter the desk"];
const LOGIN =
  '<form method="post" action="/login"><label>Password <input type="password" name="p"></label><p><button>Enter the desk</button></form>';

const behindLogin = (html) => (request, response) => {
  response.writeHead(200, { "content-type": "text/html" });
  response.end(`<!doctype html><title>Desk</title><h1>Desk</h1>${request.headers.cookie === "in=1" ? html : LOGIN}`);
};
const site = await serveSite({
  "/": behindLogin('<p><a href="/bills">Bills</a><p><a href="/logout">Sign out</a>'),
  "/bills": behindLogin("<p>You owe $NaN"),
  "/logout": (_, response) => response.writeHead(303, { location: "/", "set-cookie": "in=0" }).end(),
  "/login": async (request, response) => {
    const right = (await text(request)) === `p=${env.DESK_PASSWORD}`;
    response.writeHead(303, { location: "/", ...(right && { "set-cookie": "in=1" }) }).end();
  },
});
afterAll(() => site.close());

test("--setup signs in before the walk and each replay, and its password is in no file", async () => {
  const setup = join(scratch(), "login.json");
  writeFileSync(setup, JSON.stringify({ schema_version: 1, target: site.url, steps: SIGN_IN }));
  const { report, folder, read } = await runInto(["explore", "--setup", setup], { env });
  expect(report.findings).toMatchObject([{ kind: "raw-text", confirmation: "confirmed" }]);
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(jsonl?|md|html)$/.test(file));
  expect(files.filter((file) => read(file).includes(env.DESK_PASSWORD))).toEqual([]);
  const replayed = await proofwalk(["run", join(folder, report.findings[0].repro)], { env });
  expect([replayed.exit, replayed.stdout]).toEqual([0, expect.stringContaining("NaN")]);
});

test("a saved login that the app no longer accepts is an error", async () => {
  const state = join(scratch(), "auth.json");
  const cookie = { name: "in", value: "0", domain: "127.0.0.1", path: "/", expires: -1 };
  const cookies = [{ ...cookie, httpOnly: true, secure: false, sameSite: "Lax" }];
  writeFileSync(state, JSON.stringify({ cookies, origins: [] }));
  const { exit, report } = await explored(site.url, "--storage-state", state);
  expect([exit, report.reason, report.screens]).toEqual([1, expect.stringContaining("saved login"), []]);
});

test("a session is explored from where it stands, and is still signed in afterwards", async () => {
  await proofwalk(["session", "open", site.url, "--as", "desk"]);
  try {
    await proofwalk(["act", "@desk", ...SIGN_IN], { env });
    const { report } = await explored("@desk");
    expect([report.status, report.findings]).toMatchObject([
      "completed",
      [{ kind: "raw-text", confirmation: "confirmed" }],
    ]);
    expect((await proofwalk(["act", "@desk", "open:/bills", "expect:You owe"])).exit).toBe(0);
    await proofwalk(["act", "@desk", "open:/logout"]);
    expect((await explored("@desk")).report.reason).toContain("saved login (@desk)");
  } finally {
    await proofwalk(["session", "close", "desk"]);
  }
});
