import { afterAll, describe } from "vitest";
import { platform } from "../../../executors/ios/index.js";
import { NOTES_CONTROLS } from "../../support/mobile/notes-app.js";
import { startSimulator, UDID } from "../../support/mobile/simulator.js";
import { executorContract } from "../contract.js";

describe.each([
  ["wda", "portrait"],
  ["wda", "landscape"],
  ["idb", "portrait"],
  ["idb", "landscape"],
] as const)("iOS", (driver, orientation) => {
  let simulator: Awaited<ReturnType<typeof startSimulator>>;
  afterAll(() => simulator.close());
  executorContract(`${driver} in ${orientation}`, {
    controls: NOTES_CONTROLS,
    presses: () => simulator.phone.state.presses ?? 0,
    async open() {
      simulator = await startSimulator();
      simulator.enter();
      simulator.phone.badTrees = 3;
      return platform.open(
        { kind: "ios", device: UDID, bundle: simulator.mac.bundle },
        { driver, conditions: { orientation } },
      );
    },
  });
});
