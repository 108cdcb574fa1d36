import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { act, entryOf, hinting, inPixels, pointOf, refuse, type Stage, send } from "./stage.js";

/** Gives a level slider the value that lies where the drag ends. */
async function slide(stage: Stage, from: Spot, to: Spot): Promise<Delivery | undefined> {
  const { node, element } = entryOf(stage.view, from.handle) ?? {};
  const end = pointOf(stage.view, to);
  if (node?.role !== "slider" || !element?.range || !end || node.box.width < node.box.height) return undefined;
  const { min, max } = element.range;
  const along = Math.min(1, Math.max(0, (end.x - node.box.x) / node.box.width));
  return act(stage, element, { op: "setNumericValue", number: min + along * (max - min) });
}

export async function drag(stage: Stage, { target, to, via = [] }: ExactOf<"drag">): Promise<Delivery> {
  if (via.length > 0)
    return refuse("unsupported", "a drag on a desktop goes in a straight line", "Leave out the points between.");
  const [from, end] = [target, to]
    .map((spot) => pointOf(stage.view, spot))
    .map((point) => point && inPixels(stage.view, point));
  if (!from || !end)
    return { status: "not_delivered", detail: "one end of the drag is out of sight", hint: "Use reveal first." };
  const delivery = await send(stage, "drag", { from_x: from.x, from_y: from.y, to_x: end.x, to_y: end.y });
  const sliding = delivery.status === "rejected" ? await slide(stage, target, to) : undefined;
  if (sliding) return sliding;
  if (delivery.status !== "delivered") return hinting(delivery, "Move a slider with set, and content with scroll.");
  return { status: "unknown", detail: "an app may ignore a drag that is posted to it in the background" };
}
