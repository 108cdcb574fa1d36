// Version 1 stored an app's own braces as they were, where they read as variables. This escapes them.
import { isDeepStrictEqual } from "node:util";
import type { Action } from "../core/action.js";
import { mapLocators, mapValues } from "../core/step-texts.js";
import { literalExcept, literalText, mapStrings, namesIn, variablesIn } from "../core/template.js";
import { type Entry, type EntryOf, entriesOf } from "./entries.js";

/** Makes a step that a walk took into one in which only the user of that run names variables. */
function stepUpgrade({ planner, mission, target }: EntryOf<"run">, entries: readonly Entry[]) {
  const steps = entriesOf(entries, "step");
  const planners = planner.split(", ");
  const byHand = planners.includes("hand") ? steps.filter(({ intent }) => !intent).map(({ outcome }) => outcome) : [];
  const byModel = planners.some((name) => name !== "hand" && name !== "scout");
  const passwords = variablesIn(steps).filter((name) => /^PASSWORD(_\d+)?$/.test(name));
  // The scout typed and opened everything as it stood. A model could type what the mission names, and open nothing.
  const written = variablesIn(byHand.map(({ action }) => action));
  const typed = new Set([...written, ...(byModel ? [...namesIn(mission), ...passwords] : [])]);
  const opened = new Set(variablesIn(byHand.flatMap(({ action }) => (action.verb === "open" ? action.url : []))));
  // In a locator a name may also be the mask of a secret that the app showed. A locator is not sent to the app.
  const walks = entriesOf(entries, "walk").map((walk) => [walk.target, walk.setup]);
  const shown = new Set([...typed, ...passwords, ...variablesIn([target, walks])]);
  return (action: Action): Action =>
    mapLocators(
      mapValues(action, (text) => literalExcept(text, action.verb === "open" ? opened : typed)),
      (locator) => mapStrings(locator, (text) => literalExcept(text, shown)),
    );
}

/** The entries of a journal of version 1, as version 2 has them. */
export function upgradeEntries(run: EntryOf<"run">, entries: readonly Entry[]): Entry[] {
  const upgrade = stepUpgrade(run, entries);
  return entries.map((entry): Entry => {
    if (entry.type === "run") return { ...entry, schema_version: 2 };
    if (entry.type === "step")
      return { ...entry, outcome: { ...entry.outcome, replay: upgrade(entry.outcome.replay) } };
    if (entry.type === "replay") return { ...entry, steps: entry.steps.map(upgrade) };
    if (entry.type === "arrival" && entry.address) return { ...entry, address: literalText(entry.address) };
    return entry;
  });
}

/** The steps of a finding's journey of version 1. They begin with the set-up of a walk, which the user wrote. */
export function upgradeJourney(steps: readonly Action[], run: EntryOf<"run">, entries: readonly Entry[]): Action[] {
  const lengths = entriesOf(entries, "walk").map(({ setup }) =>
    setup.every((action, index) => isDeepStrictEqual(action, steps[index])) ? setup.length : 0,
  );
  const setup = Math.max(0, ...lengths);
  return [...steps.slice(0, setup), ...steps.slice(setup).map(stepUpgrade(run, entries))];
}
