import type { Diagnosis, Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { oneLine } from "../../src/core/text.js";
import { diagnosis, liveTest } from "../shared/doctor.js";
import { findTool, run } from "../shared/process.js";
import { browserTest } from "./live.js";
import { hasDisplay, LOCAL_BROWSERS, type LocalBrowser } from "./local/browsers.js";
import { open } from "./open.js";

async function diagnose(endpoint: string, browser: LocalBrowser, live: boolean): Promise<Diagnosis[]> {
  const { title, driver, install, needsDisplay, helpFlag } = browser;
  const name = `webdriver:${endpoint}`;
  const path = findTool(driver);
  if (!path) return [diagnosis(name, "absent", `${driver}, for ${title}, is not on PATH.`, install)];
  if (needsDisplay && !hasDisplay()) return [diagnosis(name, "absent", "there is no display", install)];
  const { ok, stdout, problem } = await run(path, [helpFlag ?? "--version"]);
  if (!ok) return [diagnosis(name, "problem", problem, install)];
  const version = helpFlag ? driver : oneLine(stdout.split(/ \(|\n/)[0] ?? "", 60);
  // The live test opens only a page of its own, so there is nothing more to redact.
  return [
    diagnosis(name, "ok", `${version} (${path})`),
    ...(live ? await liveTest(browserTest(endpoint, install), {}) : []),
  ];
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
      diagnoses.push(...(await diagnose(endpoint, browser, live)));
    return diagnoses;
  },
};
