import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { findBrowser } from "../../../executors/web/browser/find.js";
import { createDriver } from "../../../src/step/driver.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";
import { openWeb } from "./rig.js";

const site = await serveSite();
afterAll(() => site.close());
const url =
  site.page(`<h1 id="h"></h1><script>const show = () => h.textContent = "[" + document.cookie + "|" + (localStorage.k ?? "") + "]"; show()</script>
  <button onclick="document.cookie = 'a=1'; localStorage.k = 'v'; show()">Sign in</button>`);
const SIGN_IN = { verb: "press", target: "Sign in" } as const;

async function using<T>(options: object, work: (driver: ReturnType<typeof createDriver>) => Promise<T>, at = url) {
  const driver = createDriver(await openWeb(at, options));
  return work(driver).finally(() => driver.close());
}
const heading = async (driver) => (await driver.observe()).nodes[0].name;
const signsIn = async (driver) => expect((await driver.step(SIGN_IN)).verdict).toBe("changed");

describe("what a target starts with", () => {
  it("is copied to a twin, kept apart from it, and dropped by a restart", () =>
    using({}, async (driver) => {
      const early = await driver.fork();
      await signsIn(driver);
      const late = await driver.fork();
      await early.step({ verb: "reload" });
      await driver.step({ verb: "restart" });
      expect(await Promise.all([early, late, driver].map(heading))).toEqual(["[|]", "[a=1|v]", "[|]"]);
      await Promise.all([early.close(), late.close()]);
    }));

  it("comes from a profile, which one run holds at a time", async () => {
    await using({ profile: "work" }, async (driver) => {
      await signsIn(driver);
      await expect(openWeb(url, { profile: "work" })).rejects.toThrow(/in use by process/);
    });
    expect(await using({ profile: "work" }, heading)).toBe("[a=1|v]");
  });

  it("comes from a storage-state file", async () => {
    const storageState = join(scratch(), "state.json");
    const cookies = [{ name: "b", value: "2", domain: "127.0.0.1", path: "/", expires: -1 }];
    const origins = [{ origin: site.url, localStorage: [{ name: "k", value: "w" }] }];
    writeFileSync(storageState, `\ufeff${JSON.stringify({ cookies, origins })}`);
    expect(await using({ storageState }, heading)).toBe("[b=2|w]");
    writeFileSync(storageState, '{"cookies": [{"name": 1}]}');
    await expect(openWeb(url, { storageState })).rejects.toThrow(/state\.json.*cookies/s);
  });

  it("may be a local folder", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "index.html"), `<h1 id="h"></h1><script type="module" src="a.js"></script>`);
    writeFileSync(join(folder, "a.js"), `h.textContent = "From a module"`);
    expect(await using({}, heading, pathToFileURL(folder).href)).toBe("From a module");
  });
});

/** Starts a server, and gives the address that it prints. */
async function serving(command: string, args: string[], work: (address: string) => Promise<unknown>) {
  const child = spawn(command, args);
  const exited = once(child, "exit");
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (said += chunk));
  try {
    await expect.poll(() => said, { timeout: 90_000 }).toMatch(/ws:\/\/\S+\s/);
    await work(/ws:\/\/\S+/.exec(said)[0]);
  } finally {
    child.kill();
    await exited;
  }
}

describe("a remote browser", () => {
  it("is driven over CDP, and left running", async () => {
    const switches = [
      "--headless",
      "--no-sandbox",
      "--remote-debugging-port=0",
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      `--user-data-dir=${scratch()}`,
    ];
    await serving((await findBrowser()).path, switches, async (address) => {
      await using({ connect: address }, signsIn);
      const tall = site.page(`<h1 id="h" style="height:3000px">Calm</h1>
        <script>onresize = matchMedia("(max-width: 500px)").onchange = () => h.textContent = "Resized"</script>`);
      const picture = async (driver) => {
        expect((await driver.capture({ full: true })).box.height).toBeGreaterThan(3000);
        return heading(driver);
      };
      expect(await using({ connect: `http://${new URL(address).host}` }, picture, tall)).toBe("Calm");
    });
  });

  it("is driven through a Playwright server", async () => {
    const options = JSON.stringify({ executablePath: (await findBrowser()).path, host: "127.0.0.1" });
    const script = `require("playwright-core").chromium.launchServer(${options}).then((s) => { console.log(s.wsEndpoint()); process.on("SIGTERM", () => s.close().then(() => process.exit())) })`;
    await serving(process.execPath, ["-e", script], (connect) => using({ connect }, signsIn));
  });

  it("that is not there is one clear error", async () => {
    await expect(openWeb(url, { connect: site.url })).rejects.toThrow(/No browser answers/);
  });
});

describe.skipIf(process.platform === "win32")("processes", () => {
  /** Those that have the browser folder of one of our processes on their command line. */
  const browsersOf = (pid: number) =>
    execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8", maxBuffer: 1 << 26 })
      .split("\n")
      .filter((line) => line.includes(`proofwalk-browser-${pid}-`));

  it("a browser that dies is an error, and no verdict on the app", () =>
    using({}, async (driver) => {
      await driver.observe();
      const main = browsersOf(process.pid).find((line) => !line.includes("--type="));
      process.kill(Number.parseInt(main, 10), "SIGKILL");
      await expect(driver.step(SIGN_IN)).rejects.toThrow(/The browser is gone/);
    }));

  it("no browser outlives a killed run", async () => {
    const page = site.page("<script>hit('open')</script>");
    const child = spawn(process.execPath, ["dist/cli.cjs", "act", page, "--offline", "--step", "pause:100"]);
    await expect.poll(() => site.hits, { timeout: 90_000 }).toContain("open");
    expect(browsersOf(child.pid)).not.toEqual([]);
    child.kill("SIGKILL");
    await expect.poll(() => browsersOf(child.pid), { timeout: 60_000, interval: 250 }).toEqual([]);
  });
});
