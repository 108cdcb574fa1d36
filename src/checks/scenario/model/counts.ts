// The short texts of a screen that count something, such as "3 unread" or "Tasks (12)".
import { centre } from "../../../core/geometry.js";
import { groupBy } from "../../../core/group-by.js";
import type { UiNode } from "../../../core/observation.js";
import { changesByItself } from "../../../heuristics/scenario-words.js";
import { wording } from "../../../snapshot/identity.js";
import { isAnnounced, perScreen, textOf, textsOn } from "./texts.js";

const COUNT = /^([^\d$€£]{0,30}?)\(?(\d{1,4})\)?(?: (\p{L}+)[^\d]{0,24})?$/u;

export interface Count {
  node: UiNode;
  /** The same whatever it counts up to. */
  key: string;
  amount: number;
  /** The word beside the number, in lower case. */
  noun: string;
}

/** The words just above or below a large number on a tile. */
const captions = (caption: UiNode | undefined, { box }: UiNode): boolean =>
  caption?.role === "text" &&
  /^\D+$/.test(caption.name) &&
  (Math.abs(caption.box.x - box.x) < 3 || Math.abs(centre(caption.box).x - centre(box).x) < 3) &&
  Math.abs(caption.box.y - box.y) < 45;

/** Those that no other text of the screen is worded like, so that each can be found again. */
export const countsOn = perScreen((screen): Count[] => {
  const texts = textsOn(screen);
  const counts = texts.flatMap((node, at): Count | [] => {
    const caption = /^\d+$/.test(textOf(node))
      ? [texts[at - 1], texts[at + 1]].find((it) => captions(it, node))
      : undefined;
    const text = caption ? `${textOf(caption)} ${textOf(node)}` : textOf(node).replace(/(?<=\d) of \d+ /, " ");
    const [, before = "", amount, after] = COUNT.exec(text) ?? [];
    if (!amount || changesByItself(text) || isAnnounced(screen, node)) return [];
    // "Active jobs" need not count all of the jobs.
    const words = before.replace(/\b(total|all|my|your|showing)\b/gi, "").match(/\p{L}+/gu) ?? before.match(/\p{L}+/gu);
    const noun = (after ?? words?.[0] ?? "").toLowerCase();
    return { node, key: wording(text).replace(/s\b/g, ""), amount: Number(amount), noun };
  });
  return groupBy(counts, ({ key }) => key).flatMap((same) => (same.length === 1 ? same : []));
});
