// One run of the built command on a small site, and the means to disturb it and to see what it left behind.
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { CLI } from "../explore-cli.mjs";

/** A run that takes longer than this has hung. */
const BOUND_MS = 180_000;

/** Each page links to the next. The second has the site's only defect. */
export const PAGES = ["Start", "Basket", "Delivery", "Thanks"];
export const DEFECT = "raw-text";

async function serveSite() {
  const server = createServer((request, response) => {
    const at = Math.max(0, PAGES.indexOf(request.url.slice(1)));
    const next = PAGES[at + 1] ? `<p><a href="/${PAGES[at + 1]}" style="padding:20px">On to ${PAGES[at + 1]}</a>` : "";
    response.writeHead(200, { "content-type": "text/html", "cache-control": "no-store" });
    response.end(`<!doctype html><title>${PAGES[at]}</title><body style="font:18px sans-serif;margin:40px">
      <h1>${PAGES[at]}</h1><p>Total: ${at === 1 ? "NaN" : "12"}</p>${next}`);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** A process is known by its id together with its start time, since ids are used again. */
async function processes() {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,lstart=,args="], { env: { LC_ALL: "C" } });
  const rows = stdout.split("\n").map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*?\d{4})\s+(.*)$/.exec(line));
  return rows.flatMap((row) =>
    row && row[3][0] !== "Z" ? { pid: +row[1], parent: +row[2], key: `${row[1]} ${row[4]}`, args: row[5] } : [],
  );
}

export class Trial {
  /** Holds everything that the trial writes, the browser's profile included. */
  home = mkdtempSync(join(tmpdir(), "pw-fault-"));
  out = join(this.home, "run");
  env = { PROOFWALK_HOME: this.home, TMPDIR: this.home };
  #started = new Set();
  #draws = 0;

  static async begin(seed) {
    return Object.assign(new Trial(), { seed, site: await serveSite() });
  }

  /** A whole number from `min` to `max`, the same for the same seed. */
  draw(min, max) {
    const hash = createHash("sha1")
      .update(`${this.seed} ${this.#draws++}`)
      .digest();
    return min + (hash.readUInt32BE() % (max - min + 1));
  }

  /** `wrap` is a command that runs it. */
  proofwalk(args, { wrap = [], env } = {}) {
    const [program, ...rest] = [...wrap, process.execPath, CLI, ...args];
    const options = { cwd: this.home, env: { ...this.env, ...env }, timeout: BOUND_MS, killSignal: "SIGKILL" };
    return execa(program, rest, { ...options, reject: false });
  }

  explore(flags = [], { target = this.site.url, out = this.out, ...options } = {}) {
    return this.proofwalk(
      ["explore", target, "--out", out, ...(target[0] === "@" ? [] : ["--offline"]), ...flags],
      options,
    );
  }

  /** The living processes that this trial started, directly or not. `helper` is one that names its folder nowhere. */
  async processes(helper) {
    const all = await processes();
    const ours = all.filter(
      ({ pid, key, args }) => this.#started.has(key) || args.includes(this.home) || pid === helper,
    );
    for (const { pid, key } of ours) {
      this.#started.add(key);
      ours.push(...all.filter((child) => child.parent === pid && !ours.includes(child)));
    }
    return ours;
  }

  async signal(name, which) {
    const chosen = (await this.processes()).filter(which);
    for (const { pid } of chosen) await execa("kill", [`-${name}`, String(pid)], { reject: false });
    return chosen.length;
  }

  /** The finished lines of the journal. */
  journal() {
    const file = join(this.out, "journal.jsonl");
    const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** Waits for a seeded moment: after one of the journal's lines, which an undisturbed run has 16 of. */
  async moment(run, firstLine = 1) {
    const [line, delay] = [this.draw(firstLine, 14), this.draw(0, 120)];
    let ended = false;
    run.then(() => (ended = true));
    while (!ended && this.journal().length < line) await sleep(10);
    await sleep(delay);
    await this.processes();
    this.stepsBefore = this.journal().filter(({ type }) => type === "step").length;
  }

  report(out = this.out) {
    const file = join(out, "report.json");
    return existsSync(file) && existsSync(join(out, "report.md")) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }

  /** Gives the processes that outlived the run, after ending them. The files of a run that went wrong are kept. */
  async end({ keep }) {
    let left = await this.processes();
    for (let waited = 0; left.length > 0 && waited < 150; waited++)
      left = await sleep(100).then(() => this.processes());
    await this.signal("KILL", () => true);
    this.site.close();
    if (!keep) rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
    return left;
  }
}
