import type { Observation, UiNode } from "../../../core/observation.js";
import { finishes, goesOn } from "../../../heuristics/scenario-words.js";
import { treeOf } from "../../../snapshot/tree.js";
import { usableOn } from "../model/texts.js";

/** The record is a line of something larger, which has yet to be saved with a button further down. */
export function isInDraft(screen: Observation, record: UiNode, ownButton: string): boolean {
  const tree = treeOf(screen);
  const buttons = usableOn(screen).filter(({ role }) => role === "button");
  return buttons.some(
    (button) =>
      button.name !== ownButton &&
      (finishes(button.name) || goesOn(button.name)) &&
      tree.position(button) > tree.position(record) &&
      buttons.filter(({ name }) => name === button.name).length === 1,
  );
}
