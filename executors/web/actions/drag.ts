import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { boxOf, centre, type Point } from "../../../src/core/geometry.js";
import { STALE } from "../messages.js";
import { pointInPage } from "./aim.js";
import { type Interaction, unlessInterrupted } from "./interaction.js";
import { approach, usesFinger } from "./pointer.js";
import { scroll } from "./scroll.js";

const STEPS = 8;
const PAST_MIDDLE = 4;
/** A swipe crosses this share of its element, and no fewer pixels than this. */
const SWIPE = { share: 0.45, pixels: 80 };

async function endOf(interaction: Interaction, { handle, point }: Spot, scroll: boolean): Promise<Point | undefined> {
  if (point || !handle) return point;
  const holder = interaction.tab.reader.holderOf(handle);
  const middle = await holder?.call<Point | null>("core", "middleOf", { handle, scroll });
  return holder && middle ? pointInPage(holder, middle) : undefined;
}

/**
 * A list gives up an item's place only once the pointer is past the item's middle. So a drag onto an element of the
 * dragged one's own kind and size ends a little beyond that line, where a drop on it would fall one place short. In a
 * grid, beyond is the way of reading: to the right for a later row, and to the left for an earlier one.
 */
function pastMiddle(
  interaction: Interaction,
  { target, to }: Pick<ExactOf<"drag">, "target" | "to">,
  end: Point,
): Point | undefined {
  const [held, other] = [target, to].map((spot) =>
    interaction.options.seen.nodes.find(({ handle }) => handle === spot.handle),
  );
  if (to.point || !held || held.role !== other?.role) return undefined;
  const { width, height } = other.box;
  if (Math.abs(held.box.width - width) > 1 && Math.abs(held.box.height - height) > 1) return undefined;
  const way = (travel: number, size: number): number => (Math.abs(travel) > size / 2 ? Math.sign(travel) : 0);
  const reach = Math.min(PAST_MIDDLE, width / 4, height / 4);
  const [from, onto] = [centre(held.box), centre(other.box)];
  const down = way(onto.y - from.y, height);
  return { x: end.x + reach * (down || way(onto.x - from.x, width)), y: end.y + reach * down };
}

export async function drag(
  interaction: Interaction,
  { target, to, via = [] }: Omit<ExactOf<"drag">, "verb">,
): Promise<Delivery> {
  if (to.handle && !interaction.tab.reader.holderOf(to.handle)) return STALE;
  const aimed = await approach(interaction, target, usesFinger(interaction));
  if (aimed.status !== "clear") return aimed;
  const inView = await endOf(interaction, to, false);
  await interaction.expect("gesture", aimed.holder);
  const stroke = interaction.input.stroke(aimed.point);
  await stroke.begin();
  for (const point of via) await stroke.moveTo(point, via.length > STEPS ? 1 : STEPS / 2);
  // The drag has to be under way before the page scrolls from under it.
  if (!inView) await stroke.moveTo({ x: aimed.point.x + 8, y: aimed.point.y + 8 }, 3);
  const end = inView ?? (await unlessInterrupted(endOf(interaction, to, true)));
  await stroke.moveTo(end ?? aimed.point, STEPS);
  const past = end && pastMiddle(interaction, { target, to }, end);
  if (past) await stroke.moveTo(past, 2);
  await stroke.end();
  const delivery = await interaction.finish();
  return end
    ? delivery
    : { ...STALE, detail: "the place to drag to is gone, so the drag went back", events: delivery.events };
}

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** A mouse has no swipe. It drags an element that cannot scroll, and otherwise turns its wheel. */
export async function swipe(
  interaction: Interaction,
  { direction, target, distance }: ExactOf<"swipe">,
): Promise<Delivery> {
  const { viewport, nodes } = interaction.options.seen;
  const node = nodes.find(({ handle }) => handle === target?.handle);
  const [across, down] = WAYS[direction];
  const side = across ? "width" : "height";
  const length =
    distance ?? Math.max(SWIPE.pixels, Math.min(node?.box[side] ?? Infinity, viewport[side]) * SWIPE.share);
  if (!usesFinger(interaction) && (!target || node?.scroll || !across)) {
    return scroll(interaction, { dx: -across * length, dy: -down * length, target });
  }
  const aimed = await approach(interaction, target ?? { point: centre(boxOf(viewport)) }, usesFinger(interaction));
  if (aimed.status !== "clear") return aimed;
  const { point } = aimed;
  const inside = (value: number, size: number): number => Math.min(Math.max(value, 1), size - 1);
  const end = {
    x: inside(point.x + across * length, viewport.width),
    y: inside(point.y + down * length, viewport.height),
  };
  return drag(interaction, { target: { ...target, point }, to: { point: end } });
}
