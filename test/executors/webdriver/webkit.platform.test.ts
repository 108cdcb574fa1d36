// Real WebKit, through the classic commands that Safari takes too.
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { liveTest } from "../../../executors/shared/doctor.js";
import { browserTest } from "../../../executors/webdriver/live.js";
import { needsPrograms } from "../../support/needs.js";
import { replayRecording } from "../../support/replay-recording.js";
import { scratch } from "../../support/scratch.js";
import { openWebDriver } from "./endpoint.js";
import { expectHardCases } from "./hard-cases.js";
import { startDisplay } from "./servers.mjs";

describe.concurrent.runIf(needsPrograms("WebKitWebDriver", "Xvfb"))("WebKitGTK", () => {
  let display: Awaited<ReturnType<typeof startDisplay>>;
  beforeAll(async () => {
    display = await startDisplay();
    for (const [name, value] of Object.entries({ ...display.env, PROOFWALK_HOME: scratch() }))
      vi.stubEnv(name, String(value));
  });
  afterAll(() => {
    vi.unstubAllEnvs();
    return display.stop();
  });

  it("ignores a clock, types in a frame of another site, and scrolls twice", () =>
    expectHardCases((url) => openWebDriver("webkit", { url })));

  it("passes doctor --live, and its recording replays", async () => {
    const lines = await liveTest(browserTest("webkit", ""), {});
    expect(lines.filter(({ status }) => status !== "ok")).toEqual([]);
    const { recorded, replayed, details } = await replayRecording(lines.at(-1).detail);
    expect(replayed, JSON.stringify(details)).toEqual(recorded);
  });
});
