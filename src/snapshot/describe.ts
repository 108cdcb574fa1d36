import type { ElementDescription } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import { matchExactly, textsAround } from "./match.js";
import { itemAround } from "./surroundings.js";
import { treeOf } from "./tree.js";

/** Ids that a framework counts up or makes at random differ from run to run. */
const GENERATED =
  /^:|^_r_|«|\d{3}|[0-9a-f]{8}|^(ember|radix|react|headlessui|mui|mat|cdk|ui-id|ext|yui|rc|el-id|v)[-_]?[\w:-]*\d/i;

export const isSteady = (id: string | undefined): id is string => Boolean(id) && !GENERATED.test(id ?? "");

/**
 * Says as little as finds this node again, and no other. A `guarded` description also names the row that the node is
 * in where it has no look-alike yet, so that it cannot come to mean the same button of another row.
 */
export function describeElement(node: UiNode, observation: Observation, guarded = false): ElementDescription {
  const tree = treeOf(observation);
  const description: ElementDescription = { role: node.role, name: node.name };
  if (node.testId) description.testId = node.testId;
  if (!node.name && isSteady(node.id)) description.id = node.id;
  else if (!node.name && node.description) description.description = node.description;

  let rivals = matchExactly(observation, description);
  if (rivals.length > 1 || (guarded && itemAround(tree, node))) {
    const sharing = (text: string): UiNode[] => rivals.filter((rival) => textsAround(tree, rival).includes(text));
    const options = textsAround(tree, node).map((text) => ({ text, left: sharing(text) }));
    const [best] = options.sort((a, b) => a.left.length - b.left.length);
    if (best && (best.left.length < rivals.length || guarded)) {
      description.within = best.text;
      rivals = best.left;
    }
  }
  if (rivals.length <= 1) return description;
  if (isSteady(node.id) && rivals.filter((rival) => rival.id === node.id).length === 1)
    return { ...description, id: node.id };
  const nth = rivals.findIndex((rival) => rival.handle === node.handle);
  return nth < 0 ? description : { ...description, nth, of: rivals.length };
}
