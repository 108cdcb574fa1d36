import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Finding } from "../../core/finding.js";
import type { Judged } from "../../explore/sightings.js";
import { WayFinder } from "../../explore/ways.js";

/** A screen on which a finding was seen, and the way there. */
export interface Place {
  finding: Finding;
  screen: string;
  elements: Finding["elements"];
  target: string;
  conditions?: Conditions;
  steps: Action[];
  /** How many of the first steps a user wrote. No guard holds those back. */
  byUser: number;
}

/** A defect that is gone from its own screen is looked for on so many of its others. */
const MORE_PLACES = 4;

/** How many of a journey's first steps were the set-up of a walk. */
export function setupLength(steps: readonly Action[], { trails }: Judged): number {
  const begins = (setup: Action[]): boolean => JSON.stringify(steps.slice(0, setup.length)) === JSON.stringify(setup);
  return Math.max(0, ...trails.map(({ setup }) => (begins(setup) ? setup.length : 0)));
}

/** Other screens on which other elements had the finding. */
export function otherPlaces(finding: Finding, { groups, trails }: Judged, byHand: boolean): Place[] {
  const members = groups.find((group) => group.finding.id === finding.id)?.members ?? [];
  const met = new Set(
    members
      .flatMap(({ screen, sighting }) => (screen === finding.screen ? sighting.elements : []))
      .map(({ selector }) => selector),
  );
  const ways = new WayFinder(trails);
  const places = new Map<string, Place>();
  for (const { screen, sighting, moment, byStep } of members) {
    const selector = sighting.elements[0]?.selector ?? screen;
    if (places.size === MORE_PLACES || screen === finding.screen || places.has(screen) || met.has(selector)) continue;
    met.add(selector);
    const { target, conditions, setup } = moment.trail;
    const steps = [...setup, ...ways.to(moment, byStep)[byHand ? "history" : "known"]];
    const byUser = byHand ? steps.length : setup.length;
    places.set(screen, { finding, screen, elements: sighting.elements, target, conditions, steps, byUser });
  }
  return [...places.values()];
}
