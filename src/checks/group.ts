import { type Finding, type Kind, SEVERITIES, type Sighting, UNPICTURED } from "../core/finding.js";
import type { Box } from "../core/geometry.js";
import { groupBy, uniqueBy } from "../core/group-by.js";
import type { ElementRecord } from "../core/outcome.js";
import { findingId } from "./keys.js";
import { type Press, workedBefore } from "./step/worked-before.js";

/** A sighting and its screen. A caller may add fields, such as the step, and gets them back in the group. */
export interface ScreenSighting {
  screen: string;
  sighting: Sighting;
}

export interface Group<S extends ScreenSighting = ScreenSighting> {
  /** The part of the finding that needs no files and no replay. */
  finding: Omit<Finding, "url" | "conditions" | "evidence" | "repro" | "picture" | "steps" | "confirmation">;
  /** Where it shows worst, the earliest among equals. Evidence and steps come from here. */
  worst: S;
  /** The boxes to draw on the picture of `worst`: its own, then the other places in that picture. */
  marked: Box[];
  members: S[];
}

const MOST_ELEMENTS = 50;
const MOST_MARKED = 12;
const MOST_ALSO = 4;
/** Each further finding of a kind counts for this much less, so that no kind fills the top of the list. */
const REPEAT = 0.12;

const rank = ({ severity }: Pick<Sighting, "severity">): number => SEVERITIES.indexOf(severity);
export const harmOf = ({ harm = 0.5 }: Pick<Sighting, "harm">): number => harm;
const weight = ({ sighting }: ScreenSighting): number =>
  (sighting.harm === UNPICTURED ? -SEVERITIES.length : 0) + rank(sighting) + 0.9 * harmOf(sighting);

/** The elements of a sighting that its picture shows. */
export const picturedOf = ({ harm, elements }: Sighting): ElementRecord[] => (harm === UNPICTURED ? [] : elements);

function mergedWidths(members: readonly ScreenSighting[]): Sighting["widths"] {
  const ranges = members.flatMap(({ sighting }) => sighting.widths ?? []).sort(([a], [b]) => a - b);
  const merged: [number, number][] = [];
  for (const [from, to] of ranges) {
    const last = merged.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged.length > 0 ? merged : undefined;
}

const distinct = (elements: ElementRecord[]) => uniqueBy(elements, ({ selector, name }) => `${selector} ${name}`);

function groupOf<S extends ScreenSighting>(members: S[]): Group<S> {
  const worst = members.reduce((a, b) => (weight(b) > weight(a) ? b : a));
  const { key: _key, picture, covers: _covers, more: _more, scope: _scope, ...stated } = worst.sighting;
  const atFault = (some: readonly S[]): ElementRecord[] =>
    some.flatMap(({ sighting }) => sighting.elements.slice(0, 1));
  const here = members.filter(({ screen }) => screen === worst.screen);
  const pictured = here.filter(
    ({ sighting }) => picture && sighting.picture?.file === picture.file && sighting.harm !== UNPICTURED,
  );
  const counted = groupBy(members, ({ screen }) => screen).map((onScreen) =>
    onScreen.reduce((sum, { sighting }) => sum + (sighting.more ?? 0), 0),
  );
  const causedBy = [...new Set(members.flatMap(({ sighting }) => sighting.causedBy ?? []))];
  // Scenarios that fail for one cause each tell of another form.
  const others = new Set(members.flatMap(({ sighting: { assertion, summary } }) => (assertion ? summary : [])));
  others.delete(stated.summary);
  const also = [...others].slice(0, MOST_ALSO).join(" ");
  const finding = {
    ...stated,
    ...(also && stated.source === "measured" && { measured: `${stated.measured}. Also seen: ${also}` }),
    id: findingId(worst.sighting),
    screen: worst.screen,
    screens: [...new Set([worst.screen, ...members.map(({ screen }) => screen)])],
    elements: distinct([...stated.elements, ...atFault(here), ...atFault(members)]).slice(0, MOST_ELEMENTS),
    places: Math.max(1, distinct(atFault(members)).length + Math.max(...counted)),
    widths: mergedWidths(members),
    controls: stated.controls && [...new Set(members.flatMap(({ sighting }) => sighting.controls ?? []))],
    causedBy: causedBy.length > 0 ? causedBy : undefined,
  };
  const marked = distinct([...picturedOf(worst.sighting), ...atFault(pictured)]).map(({ box }) => box);
  return { finding, worst, marked: marked.slice(0, MOST_MARKED), members };
}

/** By severity; within one, by harm and by how much of the app it touches, with the kinds taking turns. */
function inOrder<S extends ScreenSighting>(groups: Group<S>[]): Group<S>[] {
  const score = ({ finding }: Group<S>): number =>
    harmOf(finding) + Math.min(0.3, 0.025 * Math.log2(finding.places * finding.screens.length));
  const met = new Map<`${Kind} ${string}`, number>();
  return groups
    .sort((a, b) => score(b) - score(a))
    .map((group) => {
      const { kind, severity } = group.finding;
      const earlier = met.get(`${kind} ${severity}`) ?? 0;
      met.set(`${kind} ${severity}`, earlier + 1);
      return { group, score: score(group) - REPEAT * earlier };
    })
    .sort((a, b) => rank(b.group.finding) - rank(a.group.finding) || b.score - a.score)
    .map(({ group }) => group);
}

/** One group a defect, in the order in which to fix them. `presses` are the steps of the run. */
export function groupSightings<S extends ScreenSighting>(
  seen: readonly S[],
  { presses = [] }: { presses?: readonly Press[] } = {},
): Group<S>[] {
  const alive = workedBefore(presses);
  const covered = new Set(seen.flatMap(({ sighting }) => sighting.covers ?? []));
  const standing = seen.filter(({ sighting }) => !alive(sighting));
  const groups = groupBy(standing, ({ sighting }) => `${sighting.kind} ${sighting.key}`).map(groupOf);
  return inOrder(groups.filter(({ finding }) => !covered.has(finding.id)));
}
