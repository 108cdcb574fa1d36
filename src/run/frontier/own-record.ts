import type { UiNode } from "../../core/observation.js";
import { edits } from "../../heuristics/label-words.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";
import { namesakesOf, recordTitleOf } from "../../step/writes/surroundings.js";

/** Tells the controls that open or edit a record with the run's mark. */
export function ownControlsOn(view: PageView, mark: string): (node: UiNode) => boolean {
  const marked = view.nodes.filter(({ name }) => name.includes(mark));
  const isOwnPage = marked.some(({ role }) => role === "heading");
  const editsOwn = (node: UiNode): boolean =>
    recordTitleOf(node, view.observation).includes(mark) || (isOwnPage && namesakesOf(node, view.observation) === 1);
  return (node) =>
    marked.length > 0 &&
    !view.isFraming(node) &&
    (labelOf(node).includes(mark) || (edits(labelOf(node)) && editsOwn(node)));
}
