// The controls that lead from one of an app's views to another, whether or not each view has an address.
import type { Action } from "../../core/action.js";
import { uniqueBy } from "../../core/group-by.js";
import { marksIn } from "../../core/mark.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { matchPress } from "../../snapshot/match.js";
import { hasDialog, isAnnounced, isInFrame, shareKept, textOf, textsOn } from "./model/texts.js";
import type { Seen, Steps } from "./property.js";
import type { Tester } from "./tester.js";

/** So much of a screen must be there for it to be the same view. */
export const SAME_VIEW = 0.7;
const MOST_TRIED = 4;

const contentOn = (screen: Observation): UiNode[] =>
  textsOn(screen).filter((node) => !isAnnounced(screen, node) && !isInFrame(screen, node) && !node.actionable);

/** Whether `now` shows the view that `then` did, with or without the run's records. */
export const showsView = (then: Observation, now: Observation): boolean =>
  shareKept(
    contentOn(then).filter((node) => marksIn(textOf(node)).length === 0),
    now,
  ) >= SAME_VIEW;

const controlFor = (screen: Observation, press: Action): UiNode | undefined =>
  matchPress(screen, press).find((node) => !node.submits && !node.disabled);

/**
 * The presses that changed the view, by a control that the first screen and the new view both have. Those that showed
 * a record of the run come first.
 */
export function viewSwitchesIn({ screens, transitions }: Seen): Action[] {
  const first = screens[0]?.observation;
  const switches = transitions.filter(
    ({ before, after, outcome: { replay, events } }) =>
      first &&
      controlFor(first, replay) &&
      controlFor(after, replay) &&
      !hasDialog(after) &&
      !showsView(before, after) &&
      events.every((event) => !("method" in event) || event.method === "GET"),
  );
  const showsRecord = ({ after }: Seen["transitions"][number]): number =>
    Number(contentOn(after).some((node) => marksIn(textOf(node)).length > 0));
  const presses = switches.toSorted((a, b) => showsRecord(b) - showsRecord(a)).map(({ outcome }) => outcome.replay);
  return uniqueBy(presses).slice(0, MOST_TRIED);
}

/** Goes through the views until one `isWanted`, in steps with this label. */
export function* findView(
  tester: Tester,
  switches: readonly Action[],
  label: string,
  isWanted: (screen: Observation) => boolean,
): Steps {
  for (const press of switches)
    if (!isWanted(tester.screen) && controlFor(tester.screen, press)) yield* tester.redo(press, label);
}
