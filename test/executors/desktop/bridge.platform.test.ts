import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createBridge, LibrariesMissing, NoResponse } from "../../../executors/desktop/bridge.js";
import { scratch } from "../../support/scratch.js";

const TOOLS = ["list_windows", "get_window_state", "press_key", "type_text", "click", "bring_to_front"];

/** A worker that loads as told, answers `front` with its pid, and blocks for ever in `tops`. */
function bridgeTo(loaded: object) {
  const script = join(scratch(), "worker.cjs");
  writeFileSync(
    script,
    `process.on("message", ({ seq, call }) => {
      if (call === "tops") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      const answer = call === "front" ? process.pid : process.env;
      process.send({ seq, ...(call === "load" ? ${JSON.stringify(loaded)} : { answer }) });
    });`,
  );
  const bridge = createBridge(script);
  onTestFinished(() => bridge.close());
  return bridge;
}

it("kills a worker that hangs, and starts another with telemetry off", async () => {
  const bridge = bridgeTo({ answer: TOOLS });
  const first = (await bridge.call("front", {})) as number;
  await expect(bridge.call("tops", { pid: 1 }, 100)).rejects.toThrow(NoResponse);
  expect(await bridge.call("front", {})).not.toBe(first);
  expect(() => process.kill(first, 0)).toThrow(/ESRCH/);
  expect(await bridge.call("apps", {})).toMatchObject({ CUA_DRIVER_RS_TELEMETRY_ENABLED: "false" });
});

it("says how to install libraries that did not load", async () => {
  const asking = bridgeTo({ fault: { name: "Error", message: "Cannot find package" } }).call("apps", {});
  await expect(asking).rejects.toThrow(LibrariesMissing);
  await expect(asking).rejects.toThrow(/--include=optional/);
});

it("names a tool that another version of cua-driver lacks", async () => {
  await expect(bridgeTo({ answer: TOOLS.slice(1) }).call("apps", {})).rejects.toThrow(/has no list_windows/);
});
