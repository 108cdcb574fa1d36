// Replays one place of a finding. "Fixed" is said only where the replay came there, and the check ran and saw nothing.
import { findingId } from "../../checks/index.js";
import type { Driver } from "../../core/driver.js";
import { isFailedRequest } from "../../core/events.js";
import type { Finding, Sighting } from "../../core/finding.js";
import { area } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { type ElementRecord, type Outcome, succeeded } from "../../core/outcome.js";
import { quote } from "../../core/text.js";
import { lossOf } from "../../explore/endings.js";
import type { Replay } from "../../explore/replay.js";
import { actionText } from "../../screen/action-text.js";
import { whyNotThere } from "./arrival.js";
import type { Place } from "./places.js";

export type Ruling =
  { state: "still_there"; why: string; sighting?: Sighting } | { state: "fixed" | "not_reached"; why: string };

export interface Replayed {
  driver: Driver;
  replay: Replay;
  /** Reads a screen of the run. */
  stored(screen: string): Promise<Observation>;
  /** The ids of the run's findings. */
  known: ReadonlySet<string>;
}

/** A step gives these away, and their element is the one that was pressed. */
const BY_STEP = /^(dead-control|page-error|failed-request|crash)$/;

/** The element as it is now, by its selector, else by its role and name. */
export async function nodeNow(driver: Driver, { selector, role, name }: ElementRecord): Promise<UiNode | undefined> {
  const shows = ({ visibility, box }: UiNode): boolean => !/hidden|blocked/.test(visibility) && area(box) > 0;
  const locator = driver.executor.queries.select ? `css:${selector}` : selector;
  const selected = selector ? await driver.find(locator).catch(() => []) : [];
  return selected.find(shows) ?? (name ? (await driver.find({ role, name })).find(shows) : undefined);
}

/** A defect that was only changed, such as one faint colour for another, gets another id. It is not mended. */
function inAnotherForm({ finding, elements }: Place, sightings: Sighting[], known: ReadonlySet<string>) {
  const isOwn = (element: ElementRecord | undefined): boolean =>
    elements.some(
      ({ selector, role, name }) =>
        selector === element?.selector || (name !== "" && role === element?.role && name === element.name),
    );
  return sightings.find((sighting) => {
    if (known.has(findingId(sighting))) return false;
    // A control that did nothing and now fails does not work yet.
    if (BY_STEP.test(finding.kind) && BY_STEP.test(sighting.kind) && isOwn(sighting.elements[0])) return true;
    if (sighting.kind !== finding.kind) return false;
    return elements.length === 0 ? sighting.elements.length === 0 : isOwn(sighting.elements[0]);
  });
}

function brokenLoad({ outcomes, events }: Replay): string | undefined {
  const isPage = (resource: string): boolean => /^document$/i.test(resource);
  const url = events.findLast((event) => event.type === "navigation")?.url;
  const failed = events.filter(isFailedRequest).findLast((event) => isPage(event.resource) && event.url === url);
  if (failed) return `the page ${quote(failed.url)} ${failed.status ? `answers ${failed.status}` : "does not load"}`;
  const held = outcomes.flatMap((outcome) => outcome.events).find((it) => it.type === "held" && it.why === "write");
  return held && "a writing request was held back. Let it through with --allow-writes";
}

/** What the step that gave a finding away came to this time, where that alone decides. */
function byLastStep({ kind }: Finding, last: Outcome | undefined): Ruling | undefined {
  if (!last || succeeded(last.verdict)) return undefined;
  if (kind === "dead-control" && last.verdict === "no_effect") return { state: "still_there", why: last.summary };
  if (kind === "failed-request" && last.events.some(({ type }) => type === "request")) return undefined;
  // An error that is gone because the control no longer does anything is not mended.
  return { state: "not_reached", why: `${actionText(last.action)}: ${last.verdict}: ${last.summary}` };
}

/** Judges a measured finding at the end of its steps. */
export async function judgeMeasured(place: Place, { driver, replay, stored, known }: Replayed): Promise<Ruling> {
  const { finding, elements } = place;
  const { sightings, skipped } = await replay.look([finding]);
  const same = sightings.find((sighting) => findingId(sighting) === finding.id);
  if (same) return { state: "still_there", why: same.summary, sighting: same };
  const other = inAnotherForm(place, sightings, known);
  if (other) return { state: "still_there", why: `in another form: ${other.summary}`, sighting: other };

  const now = await driver.latest();
  const unjudged = skipped.find(({ kind }) => kind === finding.kind)?.why;
  const lost =
    (await lossOf(driver, now, replay))?.reason ?? brokenLoad(replay) ?? (unjudged && `not checked: ${unjudged}`);
  if (lost) return { state: "not_reached", why: lost };
  if (BY_STEP.test(finding.kind) && elements.length > 0) {
    const last = replay.outcomes.findLast(({ action }) => action.verb !== "viewport");
    return byLastStep(finding, last) ?? { state: "fixed", why: `the step works: ${last?.summary}` };
  }
  const idle = replay.outcomes.find(({ verdict }) => verdict === "no_effect");
  const elementShows =
    elements[0] && !BY_STEP.test(finding.kind) ? Boolean(await nodeNow(driver, elements[0])) : undefined;
  if (now.dialog) return { state: "not_reached", why: `a dialog is open: ${quote(now.dialog.message)}` };
  const whyNotOn = async (screen: string) =>
    whyNotThere(finding, {
      stored: await stored(screen),
      now,
      elementShows,
      idleStep: idle && actionText(idle.action),
    });
  let elsewhere = await whyNotOn(place.screen);
  for (const screen of elementShows && !idle ? (place.alike ?? []) : []) {
    if (elsewhere && !(await whyNotOn(screen))) elsewhere = undefined;
  }
  if (elsewhere) return { state: "not_reached", why: elsewhere };
  const why =
    elementShows === false ? "its element is gone, and the rest of the screen is there" : "the check now passes";
  return { state: "fixed", why };
}
