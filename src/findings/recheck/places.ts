import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Finding } from "../../core/finding.js";
import type { Journey } from "../../core/journey.js";
import { ScreenGraph } from "../../run/graph/graph.js";
import { pathTo } from "../paths.js";
import type { ScenarioOrigin } from "../scenarios.js";
import type { Judged, Sighted } from "../sightings.js";

/** A screen on which a finding was seen, and the steps that lead there. */
export interface FindingPlace {
  finding: Finding;
  screen: string;
  /** Other screens on which the same element had the defect. A shortened path may end on one of these. */
  alike?: string[];
  elements: Finding["elements"];
  target: string;
  conditions?: Conditions;
  steps: Action[];
  /** How many of the first steps a user wrote. No guard holds those back. */
  byUser: number;
  /** The scenario that showed it, which is performed after `steps`. */
  scenario?: ScenarioOrigin;
}

/** A defect that is gone from its own screen is looked for on so many of its others. */
const MORE_PLACES = 4;

/** How many of a journey's first steps were the set-up of a walk. */
function setupLength(steps: readonly Action[], { walks }: Judged): number {
  const begins = (setup: Action[]): boolean => JSON.stringify(steps.slice(0, setup.length)) === JSON.stringify(setup);
  return Math.max(0, ...walks.map(({ setup }) => (begins(setup) ? setup.length : 0)));
}

/** So many screens are read to tell where a shortened path has ended. */
const MOST_ALIKE = 20;

function screensAlike(finding: Finding, { groups }: Judged): string[] {
  const members = groups.find((group) => group.finding.id === finding.id)?.members ?? [];
  const screens = members
    .filter(({ sighting }) => sighting.elements[0]?.selector === finding.elements[0]?.selector)
    .sort((a, b) => a.moment.taken - b.moment.taken)
    .map(({ screen }) => screen);
  return [...new Set(screens)].filter((screen) => screen !== finding.screen).slice(0, MOST_ALIKE);
}

/** A finding's own place, then others at which it must be gone too. */
export type FindingPlaces = readonly [FindingPlace, ...FindingPlace[]];

export function placesOf(
  finding: Finding,
  journey: Omit<Journey, "schema_version">,
  judged: Judged,
  byHand: boolean,
): FindingPlaces {
  const { target, conditions, steps } = journey;
  const byUser = byHand ? steps.length : setupLength(steps, judged);
  const own = { finding, screen: finding.screen, elements: finding.elements, target, conditions, steps, byUser };
  const scenario = judged.groups.find((group) => group.finding.id === finding.id)?.worst.scenario;
  if (scenario) return [{ ...own, scenario, steps: [...steps.slice(0, byUser), ...scenario.path] }];
  const others = finding.source === "measured" ? otherPlaces(finding, judged, byHand) : [];
  return [{ ...own, alike: screensAlike(finding, judged) }, ...others];
}

/** Other screens that had the finding: on other elements first, then on other pages, whose data may be the cause. */
function otherPlaces(finding: Finding, { groups, walks }: Judged, byHand: boolean): FindingPlace[] {
  const members = groups.find((group) => group.finding.id === finding.id)?.members ?? [];
  const visits = walks.flatMap(({ start, steps }) => [start, ...steps.map(({ to }) => to)]);
  const pageOf = ({ screen }: Sighted): string => visits.find((visit) => visit?.screen === screen)?.address ?? screen;
  const elementOf = ({ sighting }: Sighted): string | undefined => sighting.elements[0]?.selector;
  const screens = new Set([finding.screen]);
  const graph = new ScreenGraph(walks);
  const places: FindingPlace[] = [];
  for (const tells of [elementOf, pageOf]) {
    for (const member of members) {
      if (places.length === MORE_PLACES) return places;
      if (members.some((other) => screens.has(other.screen) && tells(other) === tells(member))) continue;
      const { screen, sighting, moment } = member;
      const { target, conditions, setup } = moment.walk;
      const steps = [...setup, ...pathTo(graph, member, byHand)];
      const byUser = byHand ? steps.length : setup.length;
      places.push({ finding, screen, elements: sighting.elements, target, conditions, steps, byUser });
      screens.add(screen);
    }
  }
  return places;
}
