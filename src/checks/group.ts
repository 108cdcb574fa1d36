import { type Finding, SEVERITIES, type Sighting } from "../core/finding.js";
import type { Outcome } from "../core/outcome.js";
import { findingId } from "./keys.js";

/** A sighting and its screen. A caller may add fields, such as the step, and gets them back in the group. */
export interface Seen {
  screen: string;
  sighting: Sighting;
}

export interface Group<S extends Seen = Seen> {
  /** The part of the finding that needs no files and no replay. */
  finding: Omit<Finding, "url" | "conditions" | "evidence" | "repro" | "picture" | "steps" | "confirmation">;
  /** Where it shows worst, the earliest among equals. Evidence and steps come from here. */
  worst: S;
  members: S[];
}

const weight = ({ sighting }: Seen): number => SEVERITIES.indexOf(sighting.severity) + (sighting.harm ?? 0.5) * 0.9;

/** One group a defect, in the order in which to fix them. `outcomes` are all the steps of the run. */
export function groupSightings<S extends Seen>(
  seen: readonly S[],
  _run: { outcomes?: readonly Outcome[] } = {},
): Group<S>[] {
  const byId = new Map<string, S[]>();
  for (const one of seen) {
    const id = findingId(one.sighting);
    byId.set(id, [...(byId.get(id) ?? []), one]);
  }
  const groups = [...byId].map(([id, members]) => {
    const worst = members.reduce((a, b) => (weight(b) > weight(a) ? b : a));
    const { key: _key, picture: _picture, ...stated } = worst.sighting;
    const screens = [...new Set([worst.screen, ...members.map((member) => member.screen)])];
    return { finding: { ...stated, id, screen: worst.screen, screens, places: members.length }, worst, members };
  });
  return groups.sort((a, b) => weight(b.worst) - weight(a.worst));
}
