// The mouse, or a finger where the device has no mouse.
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Observation, UiNode } from "../../../src/core/observation.js";
import type { Refusal } from "../messages.js";
import { type Act, wasSent } from "./act.js";
import { type Aimed, aimAt } from "./aim.js";
import type { Manner } from "./hands.js";

const APPROACHES = 3;

export const usesFinger = ({ context }: Act, { button = "left", modifiers }: Manner = {}): boolean =>
  context.conditions.touch === true && button === "left" && !modifiers?.length;

/** Brings the pointer onto an element, following it if it moves. */
export async function approach(act: Act, spot: Spot, finger: boolean): Promise<Aimed | Refusal> {
  for (let attempt = 1; ; attempt++) {
    const aimed = await aimAt(act.tab.reader, spot);
    if (aimed.status !== "clear") return aimed;
    const { holder, point } = aimed;
    await act.tab.bound(finger ? Promise.resolve() : act.hands.move(point));
    const still = await holder.call("core", "holdsStill", { handle: spot.handle, point: holder.fromPage(point) });
    if (still || attempt === APPROACHES) return aimed;
  }
}

/** Whether pointing at an element opened a menu above or below it, and that menu is still open. */
function openedByHover(seen: Observation, hovered: Observation, after: Observation, handle?: string): boolean {
  if (seen.nodes === hovered.nodes) return false;
  const own = hovered.nodes.find((node) => node.handle === handle)?.box;
  const apart = ({ box }: UiNode) => own && (box.y >= own.y + own.height - 1 || box.y + box.height <= own.y + 1);
  const near = ({ box }: UiNode) => own && Math.abs(box.y - own.y) < own.height + 100 && Math.abs(box.x - own.x) < 400;
  const shown = hovered.nodes.filter(
    (node) => node.actionable && node.visibility === "visible" && apart(node) && near(node),
  );
  if (shown.length === 0) return false;
  const [known, stayed] = [seen, after].map(({ nodes }) => new Set(nodes.map((node) => node.handle)));
  return shown.some((node) => !known?.has(node.handle) && stayed?.has(node.handle));
}

export async function press(act: Act, action: ExactOf<"press">): Promise<Delivery> {
  const { target } = action;
  const aimed = await approach(act, target, usesFinger(act, action));
  if (aimed.status !== "clear") return aimed;
  await act.expect("press", aimed.holder, target.handle);
  await act.hands.click(aimed.point, action);
  const delivery = await act.finish();
  const settling = wasSent(delivery) ? delivery.settling : undefined;
  const { seen } = act.options;
  if (settling && !aimed.scrolled && openedByHover(seen, act.before, settling.after, target.handle))
    settling.before = seen;
  return delivery;
}

export async function hover(act: Act, { target }: ExactOf<"hover">): Promise<Delivery> {
  const aimed = await aimAt(act.tab.reader, target);
  if (aimed.status !== "clear") return aimed;
  const { x, y } = aimed.point;
  await act.expect("hover", aimed.holder);
  // Some menus wait to see the pointer slow down over them.
  if (await act.send(act.hands.move({ x: x + 0.5, y }))) await act.send(act.hands.move({ x, y }));
  return act.finish();
}
