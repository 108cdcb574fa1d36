import { area, boxOf, contains, distanceTo, type Point } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { type Purpose, takesValue } from "../snapshot/label.js";
import type { PointSpace } from "../snapshot/locator.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";
import type { PicturedPart } from "./ref-store.js";

/** How far a point may miss a lone control, in points. */
const SNAP = 8;

/** Undefined for a point of the screen where the window's place is not known. */
export function toViewport(
  point: Point,
  space: PointSpace,
  observation: Observation,
  part?: PicturedPart,
): Point | undefined {
  const { scale, viewport, windowOrigin, scroll = { x: 0, y: 0 } } = observation;
  if (space === "px" && part) {
    return { x: part.corner.x + point.x / part.scale - scroll.x, y: part.corner.y + point.y / part.scale - scroll.y };
  }
  if (space === "px") return { x: point.x / scale, y: point.y / scale };
  if (space === "screen") return windowOrigin && { x: point.x - windowOrigin.x, y: point.y - windowOrigin.y };
  if (space === "pt") return point;
  // A fraction of 1 means the last point inside.
  const along = (fraction: number, length: number): number => (fraction === 1 ? length - 1 : fraction * length);
  return { x: along(point.x, viewport.width), y: along(point.y, viewport.height) };
}

/** What is under a point, from the top down. */
export async function nodesAt(app: OpenApp, point: Point, observation: Observation): Promise<UiNode[]> {
  if (!contains(boxOf(observation.viewport), point)) return [];
  const { hit } = app.executor.queries;
  if (hit && observation.presence === "running" && !observation.dialog) return app.known(await hit(point), observation);
  const tree = treeOf(observation);
  // A box may reach past the edge of its scroller. Only a list that pops up is drawn there.
  const showsThere = (node: UiNode): boolean => {
    const edge = tree.ancestors(node).find(({ role, scroll }) => scroll || role === "menu" || role === "combobox");
    return contains(node.box, point) && (!edge?.scroll || contains(edge.box, point));
  };
  const under = observation.nodes.filter((node) => node.visibility === "visible" && showsThere(node));
  // The smallest, and of equals the one that is drawn last.
  const smallest = (nodes: UiNode[]): UiNode | undefined =>
    nodes.reverse().sort((a, b) => area(a.box) - area(b.box))[0];
  const top = smallest(under.filter((node) => tree.controlOf(node))) ?? smallest(under);
  return top ? [top, ...tree.ancestors(top)] : [];
}

/** The control that a point means. One that was snapped to comes without the point, which is not on it. */
export async function controlAt(
  app: OpenApp,
  point: Point,
  observation: Observation,
  { purpose, snap }: { purpose?: Purpose; snap?: boolean },
): Promise<{ node?: UiNode; point?: Point }> {
  const under = await nodesAt(app, point, observation);
  const node = (purpose === "field" ? under.find(takesValue) : undefined) ?? under.find((each) => each.actionable);
  if (node) return { node, point };
  const onCanvas = under[0]?.role === "canvas";
  const near = observation.nodes.filter(
    (each) => each.actionable && each.visibility === "visible" && distanceTo(each.box, point) <= SNAP,
  );
  return snap && !onCanvas && near.length === 1 ? { node: near[0] } : { point };
}
