import { messageOf } from "../../src/core/errors.js";
import type { Diagnosis, Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { oneLine } from "../../src/core/text.js";
import { findTool, run } from "../shared/process.js";
import { TRIAL_PAGE, tryBrowser } from "../web/trial.js";
import { LOCAL_BROWSERS, type LocalBrowser } from "./local/browsers.js";
import { open } from "./open.js";

async function diagnose(endpoint: string, { title, driver, install }: LocalBrowser, live: boolean): Promise<Diagnosis> {
  const name = `webdriver:${endpoint}`;
  const path = findTool(driver);
  if (!path) return { name, status: "absent", detail: `${driver}, for ${title}, is not on PATH.`, remedy: install };
  const { ok, stdout, problem } = await run(path, ["--version"]);
  if (!ok) return { name, status: "problem", detail: problem, remedy: install };
  const version = oneLine(stdout.split(/ \(|\n/)[0] ?? "", 60);
  try {
    const options = { url: TRIAL_PAGE, offline: endpoint !== "safari" };
    const detail = live ? await tryBrowser(await open({ kind: "webdriver", endpoint }, options)) : version;
    return { name, status: "ok", detail: `${detail} (${path})` };
  } catch (error) {
    return { name, status: "problem", detail: messageOf(error), remedy: install };
  }
}

export const platform: Platform<TargetOf<"webdriver">> = {
  open,

  async list() {
    const found = Object.entries(LOCAL_BROWSERS).flatMap(([endpoint, { title, driver }]) => {
      const detail = findTool(driver);
      return detail
        ? { kind: "browser" as const, name: `${title} by WebDriver`, target: `webdriver:${endpoint}`, detail }
        : [];
    });
    return { found, hints: findTool("geckodriver") ? [] : ["For Firefox, put geckodriver on PATH."] };
  },

  async doctor({ live }) {
    const diagnoses: Diagnosis[] = [];
    for (const [endpoint, browser] of Object.entries(LOCAL_BROWSERS))
      diagnoses.push(await diagnose(endpoint, browser, live));
    return diagnoses;
  },
};
