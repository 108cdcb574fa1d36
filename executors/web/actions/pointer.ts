// The mouse, or a finger where the device has no mouse.

import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Point } from "../../../src/core/geometry.js";
import type { Observation, UiNode } from "../../../src/core/observation.js";
import type { PageDocument } from "../documents.js";
import type { ElementMotion, Refusal } from "../messages.js";
import { type Aimed, aimAt, pointInPage } from "./aim.js";
import type { ClickOptions } from "./input-device.js";
import { type Interaction, unlessInterrupted, wasSent } from "./interaction.js";

const APPROACHES = 3;
/** How far from its control, in pixels, a menu that opens on hover may start. */
const MENU_REACH = { x: 400, y: 100 };

type Approached = Aimed & { motion: ElementMotion };

export const usesFinger = ({ context }: Interaction, { button = "left", modifiers }: ClickOptions = {}): boolean =>
  context.conditions.touch === true && button === "left" && !modifiers?.length;

/** Brings the pointer onto an element, following it if it moves. */
export async function approach(interaction: Interaction, spot: Spot, finger: boolean): Promise<Approached | Refusal> {
  for (let attempt = 1; ; attempt++) {
    const aimed = await aimAt(interaction.tab.reader, spot);
    if (aimed.status !== "clear") return aimed;
    const { holder, point } = aimed;
    await interaction.tab.bound(finger ? Promise.resolve() : interaction.input.move(point));
    const at = { handle: spot.handle, point: holder.fromPage(point) };
    const motion = await holder.call<ElementMotion>("core", "motionOf", at);
    if (motion !== "moved" || attempt === APPROACHES) return { ...aimed, motion };
  }
}

/** Clicks an element, and with `first` starts the watch just before. One that keeps moving is aimed at last of all. */
export async function clickOn(
  interaction: Interaction,
  spot: Spot,
  first: boolean,
  options?: ClickOptions,
): Promise<Aimed | Refusal> {
  const aimed = await approach(interaction, spot, usesFinger(interaction, options));
  if (aimed.status !== "clear") return aimed;
  if (first) await interaction.expect("press", aimed.holder, { handle: spot.handle });
  const now = aimed.motion === "moving" ? await aimAt(interaction.tab.reader, spot) : aimed;
  if (now.status !== "clear") return now;
  // Scrolling it clear is no effect of the press.
  if (first && now !== aimed && now.scrolled) await interaction.expect("press", now.holder, { handle: spot.handle });
  await interaction.input.click(now.point, options);
  return { ...now, scrolled: aimed.scrolled || now.scrolled };
}

/** Whether pointing at an element opened a menu above or below it, and that menu is still open. */
function openedByHover(seen: Observation, hovered: Observation, after: Observation, handle?: string): boolean {
  if (seen.nodes === hovered.nodes) return false;
  const own = hovered.nodes.find((node) => node.handle === handle)?.box;
  const apart = ({ box }: UiNode) => own && (box.y >= own.y + own.height - 1 || box.y + box.height <= own.y + 1);
  const near = ({ box }: UiNode) =>
    own && Math.abs(box.y - own.y) < own.height + MENU_REACH.y && Math.abs(box.x - own.x) < MENU_REACH.x;
  const shown = hovered.nodes.filter(
    (node) => node.actionable && node.visibility === "visible" && apart(node) && near(node),
  );
  if (shown.length === 0) return false;
  const [known, stayed] = [seen, after].map(({ nodes }) => new Set(nodes.map((node) => node.handle)));
  return shown.some((node) => !known?.has(node.handle) && stayed?.has(node.handle));
}

/** Takes the pointer away, and tells what stays of the look that it had brought. */
async function leave(interaction: Interaction, holder: PageDocument, to: Point): Promise<string | undefined> {
  await interaction.tab.bound(interaction.input.move(pointInPage(holder, to)));
  return (await holder.call<string | null>("core", "keptAfterHover")) ?? undefined;
}

export async function press(interaction: Interaction, action: ExactOf<"press">, attempt = 1): Promise<Delivery> {
  const { target } = action;
  const aimed = await clickOn(interaction, target, true, action);
  if (aimed.status !== "clear") return aimed;
  const delivery = await interaction.finish();
  // The app has seen nothing of a press that was held back, so it is safe to send another.
  if (
    delivery.status === "intercepted" &&
    !target.point &&
    attempt < APPROACHES &&
    !interaction.options.signal?.aborted
  )
    return press(interaction, action, attempt + 1);
  const settling = wasSent(delivery) ? delivery.settling : undefined;
  const { seen } = interaction.options;
  if (settling && !aimed.scrolled && openedByHover(seen, interaction.before, settling.after, target.handle))
    settling.before = seen;
  else if (settling && interaction.leaveTo && !usesFinger(interaction, action))
    settling.repainted = await unlessInterrupted(leave(interaction, aimed.holder, interaction.leaveTo));
  return delivery;
}

export async function hover(interaction: Interaction, { target }: ExactOf<"hover">): Promise<Delivery> {
  const aimed = await aimAt(interaction.tab.reader, target);
  if (aimed.status !== "clear") return aimed;
  const { x, y } = aimed.point;
  await interaction.expect("hover", aimed.holder);
  // Some menus wait to see the pointer slow down over them.
  if (await interaction.send(interaction.input.move({ x: x + 0.5, y })))
    await interaction.send(interaction.input.move({ x, y }));
  return interaction.finish();
}
