// Replays one place of a finding. "Fixed" is said only where the replay came there, and the check ran and saw nothing.

import { showsFinding } from "../../checks/former-ids.js";
import { findingId } from "../../checks/keys.js";
import { isStepKind } from "../../checks/registry.js";
import { failedRequestId } from "../../checks/step/failed-request.js";
import type { Driver } from "../../core/driver.js";
import { isFailedRequest } from "../../core/events.js";
import type { Finding, Sighting } from "../../core/finding.js";
import { area } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { type ElementRecord, type Outcome, succeeded } from "../../core/outcome.js";
import { liftingHint } from "../../core/requests.js";
import { literalText } from "../../core/template.js";
import { quote } from "../../core/text.js";
import { lossOf } from "../../run/endings.js";
import { obstacleIn } from "../../run/events/obstacles.js";
import type { Replay } from "../../run/replay.js";
import type { Run } from "../../run/run.js";
import type { PictureSaver } from "../../run/scenarios/perform.js";
import { actionText } from "../../snapshot/action-text.js";
import { describeScreen, newNotices } from "../../snapshot/same-place.js";
import { isOnControl, whyStepFellShort } from "../reached.js";
import { performAgain, type ScenarioOrigin } from "../scenarios.js";
import { type RecheckArrival, whyNotThere } from "./arrival.js";
import type { FindingPlace } from "./places.js";

export type RecheckVerdict =
  { state: "still_there"; why: string; sighting?: Sighting } | { state: "fixed" | "not_reached"; why: string };

interface Replayed {
  driver: Driver;
  replay: Replay;
  /** Where the pictures of the replay go. */
  scratch: string;
  /** The screen on which the last step was made, with its secrets masked as in the run. */
  before: Observation;
  /** Reads a screen of the run. */
  stored(screen: string): Promise<Observation>;
  /** The ids of the run's findings. */
  known: ReadonlySet<string>;
}

/** The element as it is now, by its selector, else by its role and name. */
export async function nodeNow(driver: Driver, { selector, role, name }: ElementRecord): Promise<UiNode | undefined> {
  const shows = ({ visibility, box }: UiNode): boolean => !/hidden|blocked/.test(visibility) && area(box) > 0;
  const locator = driver.executor.queries.select ? `css:${literalText(selector)}` : selector;
  const selected = selector ? await driver.find(locator).catch(() => []) : [];
  return selected.find(shows) ?? (name ? (await driver.find({ role, name })).find(shows) : undefined);
}

const resourceOf = ({ measured = "" }: Pick<Finding, "measured">) => /" \((\w+)\) /.exec(measured)?.[1];

/** A defect that was only changed, such as one faint colour for another, gets another id. It is not mended. */
function inAnotherForm({ finding, elements }: FindingPlace, sightings: Sighting[], known: ReadonlySet<string>) {
  const isOwn = (element: ElementRecord | undefined): boolean =>
    elements.some(
      ({ selector, role, name }) =>
        selector === element?.selector || (name !== "" && role === element?.role && name === element.name),
    );
  return sightings.find((sighting) => {
    if (known.has(findingId(sighting)) || known.has(sighting.formerId ?? "")) return false;
    // A control that did nothing and now fails does not work yet.
    if (isStepKind(finding.kind) && isStepKind(sighting.kind) && isOwn(sighting.elements[0])) return true;
    if (sighting.kind !== finding.kind) return false;
    // A script that fails is not the same fault as a fetch that failed.
    if (finding.kind === "failed-request" && resourceOf(finding) !== resourceOf(sighting)) return false;
    return elements.length === 0 ? sighting.elements.length === 0 : isOwn(sighting.elements[0]);
  });
}

function brokenLoad({ outcomes, events }: Replay): string | undefined {
  const isPage = (resource: string): boolean => /^document$/i.test(resource);
  const url = events.findLast((event) => event.type === "navigation")?.url;
  const failed = events.filter(isFailedRequest).findLast((event) => isPage(event.resource) && event.url === url);
  if (failed) return `the page ${quote(failed.url)} ${failed.status ? `answers ${failed.status}` : "does not load"}`;
  const held = outcomes
    .flatMap((outcome) => outcome.events)
    .filter((event) => event.type === "held")
    .find(({ why }) => !/^(offline|origin|tracking)$/.test(why));
  if (!held || held.why === "offline") return undefined;
  return `a writing request was held back. ${liftingHint(held.why)}`;
}

/** Something that went wrong in the replay and not in the run, so that the code at fault may not have run. */
function newFault(
  { kind }: Finding,
  sightings: Sighting[],
  events: Replay["events"],
  page: string | undefined,
  known: Replayed["known"],
) {
  const errorPage = sightings.find((sighting) => sighting.kind === "error-page");
  const failed = sightings.find(
    (it) => it.kind === "failed-request" && it.severity !== "low" && !known.has(findingId(it)),
  );
  const unknown = events
    .filter(isFailedRequest)
    .filter(({ method, url }) => !known.has(failedRequestId(method, url, page)));
  return errorPage?.summary ?? (isStepKind(kind) ? failed?.summary : undefined) ?? obstacleIn(unknown, page);
}

/** What the step that gave a finding away came to this time, where that alone decides. */
function byLastStep({ kind }: Finding, last: Outcome | undefined): RecheckVerdict | undefined {
  if (!last || succeeded(last.verdict)) return undefined;
  if (kind === "dead-control" && last.verdict === "no_effect") return { state: "still_there", why: last.summary };
  if (kind === "failed-request" && last.events.some(({ type }) => type === "request")) return undefined;
  // An error that is gone because the control no longer does anything is not mended.
  return { state: "not_reached", why: `${actionText(last.action)}: ${last.verdict}: ${last.summary}` };
}

/** The request that used to fail was made again, and answered. A page's own 200 may be a soft 404, so it does not count. */
function wasAnswered({ id }: Finding, events: Replay["events"], page: string | undefined): boolean {
  return events.some(
    (event) =>
      event.type === "request" &&
      (event.status ?? 400) < 400 &&
      !/^document$/i.test(event.resource) &&
      failedRequestId(event.method, event.url, page) === id,
  );
}

/** Judges a measured finding at the end of its steps. */
export async function judgeMeasured(
  place: FindingPlace,
  { driver, replay, scratch, before, stored, known }: Replayed,
): Promise<RecheckVerdict> {
  const { finding, elements } = place;
  const { sightings, skipped } = await replay.look([finding], scratch);
  const same = sightings.find((sighting) => showsFinding(sighting, finding));
  if (same) return { state: "still_there", why: same.summary, sighting: same };
  const other = inAnotherForm(place, sightings, known);
  if (other) return { state: "still_there", why: `in another form: ${other.summary}`, sighting: other };

  const now = driver.secrets.redactDeep(await driver.latest());
  const events = driver.secrets.redactDeep(replay.events);
  const unjudged = skipped.find(({ kind }) => kind === finding.kind)?.why;
  const lost =
    (await lossOf(driver, now, replay))?.reason ??
    brokenLoad(replay) ??
    newFault(finding, sightings, events, now.url, known) ??
    (unjudged && `not checked: ${unjudged}`);
  if (lost) return { state: "not_reached", why: lost };
  const found = { ...finding, elements };
  const whyNotOn = async (screens: string[], arrival: Omit<RecheckArrival, "stored">) => {
    let first: string | undefined;
    for (const screen of screens) {
      const why = whyNotThere(found, { ...arrival, stored: await stored(screen) });
      if (!why) return undefined;
      first ??= why;
    }
    return first;
  };
  const screens = [place.screen, ...(place.alike ?? [])];
  if (isOnControl(found)) {
    const last = replay.outcomes.findLast(({ action }) => action.verb !== "viewport");
    const short =
      (await whyNotOn(screens, { now: before })) ??
      whyStepFellShort(found, describeScreen(before), describeScreen(now));
    return byLastStep(finding, last) ?? ruled(short, `the step works: ${last?.summary}`);
  }
  if (now.dialog) return { state: "not_reached", why: `a dialog is open: ${quote(now.dialog.message)}` };
  if (wasAnswered(finding, events, now.url)) {
    const notices = newNotices(describeScreen(await stored(place.screen)), describeScreen(now));
    if (notices.every((name) => name === "an empty state")) return { state: "fixed", why: "the request now succeeds" };
  }
  const idle = replay.outcomes.find(({ verdict }) => verdict === "no_effect");
  const element = elements[0] && driver.secrets.redactDeep((await nodeNow(driver, elements[0])) ?? false);
  const arrival: Omit<RecheckArrival, "stored"> = { now, element, idleStep: idle && actionText(idle.action) };
  return ruled(
    await whyNotOn(element === false || idle ? [place.screen] : screens, arrival),
    element === false ? "its element is gone, and the rest of the screen is there" : "the check now passes",
  );
}

/** Judges the finding of a scenario check by performing that scenario again. */
export async function judgeScenario(
  { finding }: FindingPlace,
  { run, replay, scenario, save }: { run: Run; replay: Replay; scenario: ScenarioOrigin; save: PictureSaver },
): Promise<RecheckVerdict> {
  const { sightings, suppressed, unproven, events } = await performAgain(run, finding.kind, scenario, save);
  const sighting = sightings.find((each) => showsFinding(each, finding)) ?? sightings[0];
  const form = sighting && showsFinding(sighting, finding) ? "" : "in another form: ";
  if (sighting) return { state: "still_there", why: form + sighting.summary, sighting };
  const exempt = suppressed[0] && `it now falls under the exemption ${suppressed[0].exemption}`;
  const busy = obstacleIn([...replay.events, ...events], run.driver.executor.info.startUrl);
  return ruled(unproven ?? exempt ?? brokenLoad(replay) ?? busy, "the scenario now passes");
}

const ruled = (elsewhere: string | undefined, proof: string): RecheckVerdict =>
  elsewhere ? { state: "not_reached", why: elsewhere } : { state: "fixed", why: proof };
