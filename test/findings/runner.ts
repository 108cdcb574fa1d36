import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { findBrowser } from "../../executors/web/browser/find.js";
import { scratch } from "../support/scratch.js";

/** A project for exported tests. `run` gives each test's result under the real Playwright runner, by title. */
export async function playwrightProject() {
  const folder = scratch();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  const use = { launchOptions: { executablePath: (await findBrowser()).path }, actionTimeout: 15_000 };
  const config = { use, workers: 1, reporter: "json" };
  const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
  return {
    folder,
    /** A failing assertion is given up on after `patience` milliseconds. */
    async run({ env = {}, patience = 15_000 } = {}) {
      writeFileSync(
        join(folder, "playwright.config.mjs"),
        `export default ${JSON.stringify({ ...config, expect: { timeout: patience } })};`,
      );
      const cli = resolve("node_modules/@playwright/test/cli.js");
      const { stdout } = await execa(process.execPath, [cli, "test"], { cwd: folder, reject: false, env });
      const report = JSON.parse(stdout);
      if (report.errors.length > 0) throw new Error(report.errors[0].message);
      return specsOf(report).map(({ title, tests }) => {
        const { status, errors } = tests[0].results[0];
        return { title, status, error: errors[0]?.message.replace(/\p{Cc}\[\d+m/gu, "") };
      });
    },
  };
}
