// Sets the fields that an app draws itself: a menu of options, and a calendar.
import type { Observation, UiNode } from "../../../core/observation.js";
import { asksToChoose } from "../../../heuristics/label-words.js";
import { labelOf } from "../../../snapshot/page/view.js";
import { riskIn } from "../../../snapshot/risk.js";
import { textOf, usableOn } from "../model/texts.js";
import { daysFrom } from "../model/values.js";
import type { Steps } from "../property.js";
import type { Tester } from "../tester.js";

/** What a calendar is asked for. Any other value asks for the first day after today. */
export const DAY = { past: "a day before today", today: "today", last: "the last day that is shown" };

const isOption = ({ role, disabled }: UiNode): boolean => /^(option|menuitemradio)$/.test(role) && !disabled;

export const optionsOn = (tester: Tester): UiNode[] => usableOn(tester.screen).filter(isOption);

function newNodes(before: Observation, now: Observation): UiNode[] {
  const old = new Set(before.nodes.map(({ handle }) => handle));
  return usableOn(now).filter((node) => (node.actionable || isOption(node)) && !old.has(node.handle));
}

const daysAmong = (nodes: UiNode[]): UiNode[] => nodes.filter((node) => /^\d\d?$/.test(textOf(node)));
const open = (days: UiNode[]): UiNode[] => days.filter(({ disabled }) => !disabled);

/** A calendar opens on this month, and may show the ends of the months around it. */
function* dayIn(tester: Tester, closed: Observation, wanted: string): Steps<UiNode | undefined> {
  const nodes = newNodes(closed, tester.screen);
  const days = daysAmong(nodes);
  const number = Number(daysFrom(0).slice(8));
  const isToday = (day: UiNode) => Number(textOf(day)) === number;
  const at = number > 15 ? days.findLastIndex(isToday) : days.findIndex(isToday);
  const [today] = open(days.slice(at, at + 1));
  if (wanted === DAY.past) return open(days.slice(0, Math.max(at, 0)))[0];
  if (wanted === DAY.today) return today;
  let ahead = open(days.slice(at + 1));
  const next = nodes.find((node) => /next|right/i.test(labelOf(node)) && !node.disabled);
  // One that takes today and no later day is for what has happened.
  if (ahead.length === 0 && !today && next && (yield* tester.press(next)))
    ahead = open(daysAmong(newNodes(closed, tester.screen)));
  return ahead.at(wanted === DAY.last ? -1 : 0) ?? today;
}

/** Opens a menu or a calendar, and makes a choice in a step with this label. */
export function* pick(tester: Tester, picker: UiNode, wanted = "", label?: string): Steps {
  const closed = tester.screen;
  if (!(yield* tester.press(picker))) return;
  const options = newNodes(closed, tester.screen).filter(
    (node) => isOption(node) && !asksToChoose(node.name) && !riskIn(node.name),
  );
  const option = options.find(({ selected, name }) => !selected && name !== picker.value) ?? options[0];
  const choice = option ?? (yield* dayIn(tester, closed, wanted));
  if (choice) yield* tester.press(choice, label);
  const isOpen = usableOn(tester.screen).some(
    ({ handle, expanded }) => (handle === picker.handle && expanded) || handle === choice?.handle,
  );
  if (isOpen) yield* tester.do({ verb: "key", keys: "Escape" });
}
