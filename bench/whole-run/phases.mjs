// Where the time of a run went, from the times in its journal.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const PHASES = ["open", "steps", "measure", "scenarios", "replays", "report"];

const PHASE_OF = { walk: "open", step: "steps", screen: "measure", arrival: "measure", sighting: "measure" };
const LATER_PHASE_OF = { scenario: "scenarios", replay: "replays", unreplayed: "replays", end: "report" };

/** In seconds. The time before each line goes to the phase that wrote it. */
export function phasesOf(folder, started, ended) {
  const lines = readFileSync(join(folder, "journal.jsonl"), "utf8").split("\n").filter(Boolean);
  const seconds = Object.fromEntries(PHASES.map((phase) => [phase, 0]));
  let last = started;
  for (const { type, at } of [...lines.map((line) => JSON.parse(line)), { type: "end", at: ended }]) {
    const phase = PHASE_OF[type] ?? LATER_PHASE_OF[type];
    if (!phase) continue;
    seconds[phase] += (at - last) / 1000;
    last = at;
  }
  return seconds;
}
