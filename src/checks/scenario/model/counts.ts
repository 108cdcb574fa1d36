// The short texts of a screen that count something, such as "3 unread" or "Tasks (12)".
import { groupBy } from "../../../core/group-by.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { changesByItself } from "../../../heuristics/scenario-words.js";
import { wording } from "../../../snapshot/identity.js";
import { isAnnounced, textOf, textsOn } from "./texts.js";

const COUNT = /^([^\d$€£]{0,30}?)\(?(\d{1,4})\)?(?: (\p{L}+)[^\d]{0,24})?$/u;

export interface Count {
  node: UiNode;
  /** The same whatever it counts up to. */
  key: string;
  amount: number;
  /** The word beside the number, in lower case. */
  noun: string;
}

/** Those that no other text of the screen is worded like, so that each can be found again. */
export function countsOn(screen: Observation): Count[] {
  const counts = textsOn(screen).flatMap((node): Count | [] => {
    const [, before = "", amount, after] = COUNT.exec(textOf(node)) ?? [];
    if (!amount || changesByItself(textOf(node)) || isAnnounced(screen, node)) return [];
    const noun = (after ?? /\p{L}+(?=\P{L}*$)/u.exec(before)?.[0] ?? "").toLowerCase();
    return { node, key: wording(textOf(node)).replace(/s\b/g, ""), amount: Number(amount), noun };
  });
  return groupBy(counts, ({ key }) => key).flatMap((same) => (same.length === 1 ? same : []));
}
