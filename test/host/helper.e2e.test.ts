// The helper process of a session, through the real CLI and a real browser.
import { appendFileSync, cpSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, it } from "vitest";
import { homePath } from "../../src/core/paths.js";
import proofwalkLibrary from "../../src/entry/index.js";
import { exchange } from "../../src/host/client.js";
import { helperFile, readHelperFile } from "../../src/host/helper-file.js";
import { CLI, proofwalk, proofwalkJson } from "../support/cli.js";
import { eventually, familyOf, untilGone } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite();
const page = site.page(
  `<p id="out"></p>${["A", "B", "C"]
    .map((name) => `<button onclick="out.textContent += '${name.toLowerCase()}'; hit('${name}')">${name}</button>`)
    .join(" ")}`,
);
afterAll(async () => {
  await proofwalk(["session", "close", "--all"]);
  await site.close();
});

const open = (name: string, env = {}) => proofwalk(["session", "open", page, "--as", name, "--no-checks"], { env });
const helperOf = (name: string) => readHelperFile(name)?.pid as number;

/** A client in the middle of a batch. Its last step must never be performed. */
async function busyClient(target: string) {
  site.hits.length = 0;
  const client = execa(process.execPath, [CLI, "act", target, "press:A", "wait:Never@600", "press:C"], {
    reject: false,
  });
  await eventually(() => expect(site.hits).toEqual(["A"]));
  return { client };
}

describe("one session", () => {
  it("starts on demand, on a socket for its owner alone", async () => {
    expect((await open("s")).stdout).toMatch(/^@s is open\..*button "A"/s);
    const info = readHelperFile("s");
    const modes = [dirname(info.address), info.address, helperFile("s")].map((path) => statSync(path).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
    expect(await exchange({ ...info, token: "0".repeat(48) }, { order: "stop" })).toEqual({ lost: "before" });
    expect((await proofwalkJson(["session", "list"])).data.sessions).toMatchObject([{ name: "s", pid: info.pid }]);
  });

  it("takes calls in the order in which they came", async () => {
    const batches = [["pause:0.3", "press:C"], ["press:A"], ["press:B"], ["expect:id:out=cab@0"]];
    const replies = await Promise.all(batches.map((steps) => proofwalkLibrary.act({ target: "@s", steps })));
    expect(replies.map(({ exit }) => exit)).toEqual([0, 0, 0, 0]);
  });

  it("refuses flags that it cannot honour, and a request over the limit", async () => {
    const other = await proofwalk(["snapshot", "@s", "--viewport", "375x667"]);
    expect(other).toMatchObject({ exit: 64, stderr: expect.stringContaining("another viewport") });
    const steps = Array(9).fill(`type:${"x".repeat(950_000)}`);
    await expect(proofwalkLibrary.act({ target: "@s", steps })).rejects.toThrow(/over the limit of 8 MB/);
  });

  it.each(["SIGINT", "SIGKILL"])("drops the command of a client that gets %s, and keeps the page", async (signal) => {
    const { client } = await busyClient("@s");
    client.kill(signal);
    expect((await client).exitCode).not.toBe(0);
    expect((await proofwalk(["snapshot", "@s"])).stdout).toMatch(/"caba+"/);
    expect(site.hits).toEqual(["A"]);
  });

  it("says so when its helper is killed, leaves no browser, repeats nothing and opens again", async () => {
    const { client } = await busyClient("@s");
    const family = familyOf(helperOf("s"));
    expect(family.length).toBeGreaterThan(2);
    process.kill(helperOf("s"), "SIGKILL");
    expect(await client).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/died during the command/) });
    await untilGone(family);

    const both = await Promise.all([proofwalk(["press", "@s", "B"]), proofwalk(["snapshot", "@s"])]);
    expect(both.map(({ exit }) => exit)).toEqual([0, 0]);
    expect(both.filter(({ stdout }) => stdout.includes("opened again"))).toHaveLength(1);
    await eventually(() => expect(site.hits).toEqual(["A", "B"]));
  });

  it("has its helper replaced by a client of another build", async () => {
    const newer = scratch();
    for (const part of ["dist", "package.json"]) cpSync(part, join(newer, part), { recursive: true });
    symlinkSync(resolve("node_modules"), join(newer, "node_modules"));
    appendFileSync(join(newer, "dist/host.js"), "// newer\n");
    const older = familyOf(helperOf("s"));
    const { stdout } = await execa(process.execPath, [join(newer, "dist/cli.cjs"), "press", "@s", "C"]);
    expect(stdout).toMatch(/^changed.*opened again/s);
    await untilGone(older);
  });

  it("leaves no process when it is closed, and its report has the steps of every helper", async () => {
    const family = familyOf(helperOf("s"));
    expect((await proofwalk(["session", "close", "s"])).exit).toBe(0);
    await untilGone(family);
    expect(await proofwalk(["snapshot", "@s"])).toMatchObject({ exit: 1, stderr: expect.stringMatching(/no open/) });
    const { folder } = (await proofwalkJson(["report", "@s"])).data;
    const { steps } = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
    const names = steps.flatMap((step) => (step.action.verb === "press" ? step.element.name : [])).join("");
    // A client may be stopped before its press has a verdict.
    expect(names).toMatch(/^CABA*BC$/);
  });
});

it("a helper ends by itself when it is idle", async () => {
  await open("idle", { PROOFWALK_IDLE_SECONDS: "2" });
  await untilGone(readHelperFile("idle") ? familyOf(helperOf("idle")) : []);
  expect((await proofwalk(["session", "list"])).stdout).toMatch(/@idle .* ended; opens again/);
});

it("a target that cannot be opened leaves no session and no helper", async () => {
  const gone = await serveSite();
  await gone.close();
  const { exit, stderr } = await proofwalk(["session", "open", gone.url, "--as", "none"]);
  expect([exit, stderr.includes(gone.url), readHelperFile("none")]).toEqual([1, true, undefined]);
  expect(() => statSync(homePath("sessions", "none.json"))).toThrow(/ENOENT/);
});

it("the browser of a command with no session does not outlive it", async () => {
  const { client } = await busyClient(page);
  const family = familyOf(client.pid);
  expect(family.length).toBeGreaterThan(2);
  client.kill("SIGKILL");
  await untilGone(family);
});
