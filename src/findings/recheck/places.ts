import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Finding } from "../../core/finding.js";
import { PathFinder } from "../../run/graph/repro-paths.js";
import type { Judged, Sighted } from "../sightings.js";

/** A screen on which a finding was seen, and the way there. */
export interface Place {
  finding: Finding;
  screen: string;
  /** Other screens on which the same element had the defect. A shortened way may end on one of these. */
  alike?: string[];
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
export function setupLength(steps: readonly Action[], { walks }: Judged): number {
  const begins = (setup: Action[]): boolean => JSON.stringify(steps.slice(0, setup.length)) === JSON.stringify(setup);
  return Math.max(0, ...walks.map(({ setup }) => (begins(setup) ? setup.length : 0)));
}

/** So many screens are read to tell where a shortened way has ended. */
const MOST_ALIKE = 20;

export function screensAlike(finding: Finding, { groups }: Judged): string[] {
  const members = groups.find((group) => group.finding.id === finding.id)?.members ?? [];
  const screens = members
    .filter(({ sighting }) => sighting.elements[0]?.selector === finding.elements[0]?.selector)
    .sort((a, b) => a.moment.taken - b.moment.taken)
    .map(({ screen }) => screen);
  return [...new Set(screens)].filter((screen) => screen !== finding.screen).slice(0, MOST_ALIKE);
}

/** Other screens that had the finding: on other elements first, then on other pages, whose data may be the cause. */
export function otherPlaces(finding: Finding, { groups, walks }: Judged, byHand: boolean): Place[] {
  const members = groups.find((group) => group.finding.id === finding.id)?.members ?? [];
  const visits = walks.flatMap(({ start, steps }) => [start, ...steps.map(({ to }) => to)]);
  const pageOf = ({ screen }: Sighted): string => visits.find((visit) => visit?.screen === screen)?.address ?? screen;
  const elementOf = ({ sighting }: Sighted): string | undefined => sighting.elements[0]?.selector;
  const screens = new Set([finding.screen]);
  const ways = new PathFinder(walks);
  const places: Place[] = [];
  for (const tells of [elementOf, pageOf]) {
    for (const member of members) {
      if (places.length === MORE_PLACES) return places;
      if (members.some((other) => screens.has(other.screen) && tells(other) === tells(member))) continue;
      const { screen, sighting, moment, byStep } = member;
      const { target, conditions, setup } = moment.walk;
      const steps = [...setup, ...ways.to(moment, byStep)[byHand ? "history" : "known"]];
      const byUser = byHand ? steps.length : setup.length;
      places.push({ finding, screen, elements: sighting.elements, target, conditions, steps, byUser });
      screens.add(screen);
    }
  }
  return places;
}
