// Relations between nodes: a sheet or a menu blocks the rest, and a label names the field beside it.
import { bottom, centre, right } from "../../../src/core/geometry.js";
import type { UiNode } from "../../../src/core/observation.js";
import { fold } from "../../../src/core/text.js";
import type { NodeEntry } from "./nodes.js";

const LABELLED = new Set(["textbox", "combobox", "spinbutton", "slider", "switch"]);
/** How far a label may be from its field, in points. A switch stands at the far end of its row. */
const REACH = { beside: 400, above: 14 };
/** How far a label may be out of line with its field, in points. */
const ALIGNED = { lineHeight: 40, indent: 8, overlap: 2 };

/** Accessibility would press straight through a sheet or an open menu, which no user can. */
export function blockOutside(entries: readonly NodeEntry[]): void {
  const shown = entries.filter(({ node }) => node.visibility !== "hidden");
  const usable = new Set<string>();
  if (shown.some((entry) => entry.inMenu && entry.node.actionable)) {
    for (const { node, opens, inMenu } of shown) if (opens || inMenu) usable.add(node.handle);
  } else {
    const sheet = shown.findLast(({ node }) => node.modal)?.node;
    if (!sheet) return;
    for (const { node } of shown) if (node === sheet || usable.has(node.parent ?? "")) usable.add(node.handle);
  }
  for (const { node } of shown) if (!usable.has(node.handle)) node.visibility = "blocked";
}

function labelOf(field: UiNode, nodes: readonly UiNode[]): UiNode | undefined {
  const { box } = field;
  const [beside] = nodes
    .filter(
      (node) =>
        Math.abs(centre(node.box).y - centre(box).y) <= Math.min(box.height, ALIGNED.lineHeight) / 2 &&
        right(node.box) <= box.x + ALIGNED.overlap,
    )
    .sort((a, b) => right(b.box) - right(a.box));
  if (beside?.role === "text" && box.x - right(beside.box) <= REACH.beside) return beside;
  const gap = (node: UiNode) => box.y - bottom(node.box);
  if (field.multiline) return undefined;
  return nodes.find(
    (node) =>
      node.role === "text" &&
      Math.abs(node.box.x - box.x) <= ALIGNED.indent &&
      gap(node) >= -ALIGNED.overlap &&
      gap(node) <= REACH.above,
  );
}

/** xa11y does not tell which label belongs to a field, so the one beside or above it is taken. */
export function nameFields(entries: readonly NodeEntry[]): void {
  const nodes = entries
    .map(({ node }) => node)
    .filter((node) => node.visibility === "visible" && (node.actionable || node.role === "text"));
  for (const field of nodes) {
    // A combo box may go by the text or the option that it shows.
    const shows = [field.value, ...(field.options ?? [])].find((text) => text && fold(text) === fold(field.name));
    if (field.role === "combobox" && shows) {
      field.value ??= shows;
      field.name = "";
    }
    if (LABELLED.has(field.role) && !field.name) field.name = labelOf(field, nodes)?.name.replace(/\s*:$/, "") ?? "";
  }
}
