import type { ScreenSighting } from "../checks/group.js";
import { hadEffect, isSameElement, type Press } from "../checks/step/worked-before.js";
import { readScreen } from "../journal/stored-screen.js";
import type { Walk } from "../run/graph/walks.js";

/** The journal gives the app's own addresses without their origin. */
const absolute = (address: string | undefined): string | undefined =>
  address && URL.canParse(address, "http://localhost") ? new URL(address, "http://localhost").href : undefined;

/** The presses that had an effect on a namesake of a dead control, each with the place at which it was made. */
export async function pressesOf(
  folder: string,
  walks: readonly Walk[],
  seen: readonly ScreenSighting[],
): Promise<Press[]> {
  const dead = seen.filter(({ sighting }) => sighting.kind === "dead-control");
  const presses: Press[] = [];
  for (const { start, target, steps } of walks) {
    let address = start?.address ?? (/^https?:/.test(target) ? target : undefined);
    for (const { outcome, from, to } of steps) {
      const origin = from?.address ?? address;
      address = to?.address ?? outcome.events.findLast((event) => event.type === "navigation")?.url ?? origin;
      if (!hadEffect(outcome) || !dead.some(({ sighting }) => isSameElement(outcome.element, sighting.elements[0])))
        continue;
      const stored = from && (await readScreen(folder, from.screen).catch(() => undefined));
      presses.push({ outcome, before: stored?.observation, from: absolute(origin), to: absolute(address) });
    }
  }
  return presses;
}
