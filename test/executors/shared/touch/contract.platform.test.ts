import { afterAll, describe } from "vitest";
import { NOTES_CONTROLS, notesApp } from "../../../support/mobile/notes-app.js";
import { startRig, TOOLS } from "../../../support/mobile/rigs.js";
import { answerInProcess } from "../../../support/mobile/tools.js";
import { executorContract } from "../../contract.js";

answerInProcess();

const WAYS_UP = { portrait: 0, "landscape left": 270, "landscape right": 90 } as const;
// Turning changes where a finger lands and nothing else, so landscape repeats only the taps, and one side the strokes.
const { button, far } = NOTES_CONTROLS;

const CASES = TOOLS.flatMap((tool) => Object.entries(WAYS_UP).map(([wayUp, turn]) => [tool, wayUp, turn] as const));

// Most of a step is a wait for the screen to settle, so the devices run side by side.
describe.concurrent.each(CASES)("%s in %s", (tool, _, turn) => {
  describe.sequential("against a stand-in", () => {
    let rig: Awaited<ReturnType<typeof startRig>>;
    afterAll(() => rig.close());
    executorContract(tool, {
      controls: turn ? { button, far: turn === 90 ? far : undefined } : NOTES_CONTROLS,
      unicode: tool !== "adb",
      presses: () => rig.phone.state.presses ?? 0,
      async open() {
        rig = await startRig(tool, { app: notesApp({ rows: turn ? 4 : 12 }) });
        Object.assign(rig.phone, { turn, badTrees: turn ? 0 : 2 });
        return rig.open();
      },
    });
  });
});
