import { afterAll, describe } from "vitest";
import { platform } from "../../../executors/android/index.js";
import { SERIAL, startEmulator } from "../../support/mobile/emulator.js";
import { NOTES_CONTROLS } from "../../support/mobile/notes-app.js";
import { executorContract } from "../contract.js";

describe.each(["portrait", "landscape"] as const)("Android", (orientation) => {
  let device: Awaited<ReturnType<typeof startEmulator>>;
  afterAll(() => device.close());
  executorContract(`adb in ${orientation}`, {
    controls: NOTES_CONTROLS,
    unicode: false,
    presses: () => device.phone.state.presses ?? 0,
    async open() {
      device = await startEmulator();
      device.enter();
      device.phone.badTrees = 3;
      return platform.open(
        { kind: "android", serial: SERIAL, package: device.emulator.app },
        { conditions: { orientation } },
      );
    },
  });
});
