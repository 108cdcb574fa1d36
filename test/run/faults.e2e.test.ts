// One run of each fault of the fault benchmark, which says what a run must get right.
import { expect, test } from "vitest";
import { runTrial } from "../../bench/faults/judge.mjs";
import { canFillDisk, FAULTS } from "../../bench/faults/kinds.mjs";

const fillable = await canFillDisk();
if (!fillable) console.warn("Skipping the full disk, which needs Linux with user namespaces.");
const faults = Object.keys(FAULTS).filter((fault) => fillable || fault !== "disk full");

test.for(faults)("%s: the run ends with a true status, all its steps and no process", async (fault) => {
  const { wrongs } = await runTrial(fault, faults.indexOf(fault));
  expect(wrongs).toEqual([]);
});
