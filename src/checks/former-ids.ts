// Version 0.1.0 gave one id to controls that now have one each. Baselines, stored runs and `ignore` rules still hold it.
import type { Finding, Sighting } from "../core/finding.js";
import { centre, distanceTo } from "../core/geometry.js";
import type { ElementRecord } from "../core/outcome.js";
import { allFindings, type Report } from "../core/report.js";
import { routeOf } from "./control-identity.js";
import { findingId, textPattern } from "./keys.js";

/** Whether an earlier selector still selects this element. A selector grows when a look-alike is added to the page. */
function stillSelects(earlier: string, present: string): boolean {
  const steps = present.split(" > ").reverse();
  return earlier
    .split(" > ")
    .reverse()
    .every((step, index) => step === steps[index] || step === steps[index]?.replace(/:nth-of-type\(\d+\)$/, ""));
}

/** A control with a name had it in its id, so any control of that id on the page is the same one. */
const maySelect = (earlier: ElementRecord, present: ElementRecord): boolean =>
  /\p{L}/u.test(present.name) || stillSelects(earlier.selector, present.selector);

/** Whether a sighting shows the defect of a stored finding, whichever version gave that its id. */
export function showsFinding(sighting: Sighting, { id, elements }: Pick<Finding, "id" | "elements">): boolean {
  const [present] = sighting.elements;
  if (findingId(sighting) === id) return true;
  return sighting.formerId === id && !!present && elements.some((earlier) => maySelect(earlier, present));
}

function routesOf({ screens: ids = [] }: Finding, { screens }: Report): string[] {
  return screens.filter(({ id }) => ids.includes(id)).map(({ url }) => (url ? routeOf(url) : ""));
}

/** The present findings that an earlier one stood for. Each of its elements is one control on each of its pages. */
function successorsOf(earlier: Finding, baseline: Report, report: Report): Finding[] {
  const namesakes = allFindings(report).filter(({ formerId }) => formerId === earlier.id);
  if (namesakes.length === 0) return [];
  // The summary of an unnamed control names its icon, where that has a name.
  const hasSameIcon = ({ summary }: Finding): boolean => summary === earlier.summary && summary.includes(' marked "');
  const nearest = (element: ElementRecord, route: string): Finding[] =>
    namesakes
      .filter((finding) => routesOf(finding, report).includes(route))
      .flatMap((finding) =>
        finding.elements
          .filter((present) => maySelect(element, present))
          .map(({ selector, box }) => {
            const away = selector === element.selector ? -1 : distanceTo(box, centre(element.box));
            return { finding, away: hasSameIcon(finding) && element === earlier.elements[0] ? -2 : away };
          }),
      )
      .sort((a, b) => a.away - b.away)
      .slice(0, 1)
      .map(({ finding }) => finding);
  const routes = routesOf(earlier, baseline);
  return [
    ...new Set((earlier.elements ?? []).flatMap((element) => routes.flatMap((route) => nearest(element, route)))),
  ];
}

/** An earlier id may have been made of a secret that is now masked, in the baseline's copy too. */
const wasNamedBySecret = (earlier: Finding, { kind, summary }: Finding): boolean =>
  kind === earlier.kind &&
  Boolean(earlier.summary?.includes("{{MASKED_")) &&
  textPattern(summary) === textPattern(earlier.summary);

/** The baseline with the ids that its findings have in `report`, and without those that an error page now tells. */
export function withPresentIds(baseline: Report, report: Report): Report {
  const told = new Set(allFindings(report).flatMap(({ causedBy = [] }) => causedBy));
  const present = new Set(allFindings(report).map(({ id }) => id));
  const renamed = <F extends Finding>(findings: F[]): F[] =>
    findings.flatMap((earlier) => {
      if (present.has(earlier.id)) return earlier;
      const masked = allFindings(report).find((finding) => wasNamedBySecret(earlier, finding));
      if (masked) return { ...earlier, id: masked.id };
      const successors = successorsOf(earlier, baseline, report);
      if (successors.length > 0) return successors.map(({ id }) => ({ ...earlier, id }));
      return told.has(earlier.id) ? [] : earlier;
    });
  const { findings, seenOnce, ignored } = baseline;
  return { ...baseline, findings: renamed(findings), seenOnce: renamed(seenOnce), ignored: renamed(ignored) };
}

/** Whether a finding of a whole component, such as `button.btn`, has spread to a control that the baseline lacks. */
export function hasNewControl({ id, controls = [] }: Finding, baseline: Report): boolean {
  const known = allFindings(baseline).find((earlier) => earlier.id === id)?.controls;
  return known !== undefined && controls.some((control) => !known.includes(control));
}
