import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

const APP_GONE = 5;

export const WIDTHS = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 667 } };

/** Runs the built command with the scout and no outside requests, and returns its report. */
export async function explore(url, { out, viewport, steps, flags = [] }) {
  const size = `${viewport.width}x${viewport.height}`;
  const fixed = ["--model", "scout", "--offline", "--viewport", size, "--max-steps", steps, "--out", out];
  const { exitCode, stdout, stderr } = await execa(process.execPath, [CLI, "explore", url, ...fixed, ...flags], {
    reject: false,
  });
  if (exitCode === APP_GONE) console.log(`${url}: ${stdout.split("\n")[0]}`);
  else if (exitCode !== 0) throw new Error(`${url}: ${stderr}`);
  return JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
}

/** The same order for the same seed. */
export function shuffled(items, seed) {
  const order = (index) => createHash("sha1").update(`${seed} ${index}`).digest("hex");
  const keyed = items.map((item, index) => ({ item, key: order(index) }));
  return keyed.sort((a, b) => a.key.localeCompare(b.key)).map(({ item }) => item);
}
