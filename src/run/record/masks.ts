import { area, contains } from "../../core/geometry.js";
import type { UiNode } from "../../core/observation.js";
import type { Masks } from "../../image/dedup.js";
import type { StoredScreen } from "../../journal/stored-screen.js";

type MaskedLook = Pick<StoredScreen, "observation" | "pointer">;

/** A node larger than this share of the viewport is a container, and hiding it would hide the screen. */
const LARGEST_SHARE = 0.15;

const HOVERED_ROLES = new Set(["row", "listitem"]);

const contentOf = ({ role, name, text, value, checked }: UiNode) => [role, name, text, value, checked].join("\n");

function incidental({ observation, pointer }: MaskedLook, other: MaskedLook): UiNode[] {
  const others = new Set(other.observation.nodes.map(contentOf));
  const hovered = (node: UiNode) =>
    pointer !== undefined && contains(node.box, pointer) && (node.actionable || HOVERED_ROLES.has(node.role));
  return observation.nodes.filter(
    (node) =>
      node.visibility === "visible" &&
      area(node.box) < LARGEST_SHARE * area(observation.viewport) &&
      (node.focused || hovered(node) || !others.has(contentOf(node))),
  );
}

/** Where two looks at one screen may differ: in data, focus and hover. */
export function masksBetween(a: MaskedLook, b: MaskedLook): Masks {
  const nodes = [...incidental(a, b), ...incidental(b, a)];
  return { boxes: nodes.map((node) => node.box), width: a.observation.viewport.width };
}
