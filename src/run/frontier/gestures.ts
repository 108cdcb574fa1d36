// Double presses and drags, on the elements that invite them.
import type { Locator } from "../../core/action.js";
import { area, centre, contains } from "../../core/geometry.js";
import type { UiNode } from "../../core/observation.js";
import type { PageView } from "../../snapshot/page/view.js";
import type { AvailableMove } from "./move.js";

/** A drawing or a scroller that takes this much of the window is a workspace, onto which things are dragged. */
const WORKSPACE_SHARE = 0.25;
const TALLEST = 120;

/** A workspace beside it, or else the next of its kind: in another column, where there is one. */
function dropPlace(node: UiNode, view: PageView): Locator | undefined {
  const shown = view.nodes.filter(({ visibility }) => visibility === "visible");
  const { width, height } = view.observation.viewport;
  const workspace = shown.find(
    ({ role, scroll, box }) =>
      (role === "canvas" || (scroll && scroll.maxX > 0 && scroll.maxY > 0)) &&
      area(box) > WORKSPACE_SHARE * width * height,
  );
  if (workspace) return contains(workspace.box, centre(node.box)) ? undefined : { handle: workspace.handle };
  const alike = shown.filter((other) => other.gesture === "drag" && other !== node && other.role === node.role);
  const other = alike.find(({ box }) => box.x > node.box.x + node.box.width) ?? alike[0];
  return other && { handle: other.handle };
}

/** `press` is the plain press of the same element. What can be dragged often opens on a double press, too. */
export function gestureMoves(node: UiNode, press: AvailableMove, view: PageView): AvailableMove[] {
  if (!node.gesture || press.type === "risky" || press.address) return [];
  // A chart listens for every event, in case its author wants one.
  if (node.gesture === "double press" && node.box.height > TALLEST) return [];
  const target = { handle: node.handle };
  const to = node.gesture === "drag" && node.visibility === "visible" ? dropPlace(node, view) : undefined;
  const holder = view.tree.get(node.parent);
  const moveOf = (type: "drag" | "double press", does: AvailableMove["does"]): AvailableMove => ({
    ...{ ...press, key: `${type} ${press.key}`, type, label: `a ${type} of ${press.label}`, does },
    similar: [{ key: `${type} ${view.scopeOf(node)} ${node.tag} ${holder?.role}`, samples: 2, telling: true }],
  });
  const double = moveOf("double press", { verb: "press", target, count: 2 });
  return to ? [moveOf("drag", { verb: "drag", target, to }), double] : [double];
}
