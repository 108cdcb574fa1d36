import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, it } from "vitest";
import { CLI, proofwalk } from "../../support/cli.js";
import { eventually, familyOf, untilGone } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";
import { hasChrome, hasFirefox } from "./rig.js";

const site = await serveSite();
afterAll(() => site.close());

describe.concurrent.runIf(hasFirefox)("Firefox from the CLI", () => {
  it("takes raw actions and commands, and leaves nothing behind when proofwalk is killed", async () => {
    const url = site.page(
      `<p id="out"></p><script>onkeyup = ({ key }) => { out.textContent = key; hit(key) }</script>`,
    );
    const key = { type: "key", id: "k", actions: ["keyDown", "keyUp"].map((type) => ({ type, value: "q" })) };
    const script = { script: "out.textContent = 'told'; navigator.sendBeacon('/hit/told')", args: [] };
    const steps = [`actions:${JSON.stringify([key])}`, `native:POST /execute/sync=${JSON.stringify(script)}`];
    const env = { TMPDIR: scratch() };
    const args = [CLI, "act", "webdriver:firefox", "--url", url, "--offline", ...steps, "wait:Never@100"];
    const run = execa(process.execPath, args, { env, reject: false });
    await eventually(() => expect(site.hits).toEqual(["q", "told"]));
    const family = familyOf(run.pid);
    expect(family.length).toBeGreaterThan(3);
    run.kill("SIGKILL");
    await untilGone(family);
    expect(readdirSync(env.TMPDIR).filter((name) => !name.startsWith("node-compile"))).toEqual([]);
  });
});

describe.concurrent.runIf(hasChrome)("chromedriver from the CLI", () => {
  it("explores a local page, and a recheck finds its way back with no flags", async () => {
    const [cwd, out] = [scratch(), scratch()];
    writeFileSync(join(cwd, "page.html"), "<!doctype html><html lang=en><title>Bill</title><p>Total: NaN</p>");
    const args = ["explore", "webdriver:chrome", "--url", "page.html", "--max-steps", "0", "--offline", "--out", out];
    expect((await proofwalk([...args, "--no-confirm"], { cwd })).exit).toBe(0);
    expect(JSON.parse(readFileSync(join(out, "report.json"), "utf8")).findings).toMatchObject([{ kind: "raw-text" }]);
    expect(await proofwalk(["recheck", out, "--offline"])).toMatchObject({ exit: 2 });
  });
});
