import { afterAll, describe } from "vitest";
import { NOTES_CONTROLS, notesApp } from "../../../support/mobile/notes-app.js";
import { startRig, TOOLS } from "../../../support/mobile/rigs.js";
import { executorContract } from "../../contract.js";

const WAYS_UP = { portrait: 0, "landscape left": 270, "landscape right": 90 } as const;
// Turning changes where a finger lands and nothing else, so landscape repeats only the taps, and one side the strokes.
const { button, far } = NOTES_CONTROLS;

for (const tool of TOOLS) {
  describe.each(Object.entries(WAYS_UP))(`${tool}`, (wayUp, turn) => {
    let rig: Awaited<ReturnType<typeof startRig>>;
    afterAll(() => rig.close());
    executorContract(`in ${wayUp}, it`, {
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
}
