import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Point } from "../../../src/core/geometry.js";
import type { PageDocument } from "../documents.js";
import { type Refusal, type ScrollPlan, STALE } from "../messages.js";
import { catchUp, documentAt, pointInPage } from "./aim.js";
import { type Interaction, unlessInterrupted, wasSent } from "./interaction.js";

const isZero = (moved?: Point): boolean => !moved || (moved.x === 0 && moved.y === 0);

type Planned = { holder: PageDocument; plan: ScrollPlan | Refusal };

/** Where nothing in a frame scrolls, what is around the frame does. */
async function planFrom(holder: PageDocument, ask: { handle?: string; point?: Point; by: Point }): Promise<Planned> {
  const plan = await holder.call<ScrollPlan | Refusal>("core", "planScroll", ask);
  if (plan.status !== "planned" || plan.scroller || !holder.owner) return { holder, plan };
  const outer = await planFrom(holder.owner.document, { handle: holder.owner.place.handle, by: ask.by });
  return outer.plan.status === "planned" && outer.plan.scroller ? outer : { holder, plan };
}

async function planFor(
  interaction: Interaction,
  by: Point,
  { handle, point }: { handle?: string; point?: Point } = {},
): Promise<Planned | undefined> {
  const { reader } = interaction.tab;
  const frame = handle && reader.documents.find(({ owner }) => owner?.place.handle === handle);
  if (frame) return planFrom(frame, { by });
  const holder = handle ? reader.holderOf(handle) : point ? await documentAt(reader, point) : reader.documents[0];
  if (!holder) return undefined;
  const planned = await planFrom(holder, { handle, point: point && holder.fromPage(point), by });
  if (handle || point || planned.plan.status !== "planned" || planned.plan.scroller) return planned;
  const [largest] = reader.documents.slice(1).sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  const inner = largest && (await planFrom(largest, { by }));
  return inner?.plan.status === "planned" && inner.plan.scroller ? inner : planned;
}

export async function scroll(
  interaction: Interaction,
  { dx, dy, target }: Omit<ExactOf<"scroll">, "verb">,
): Promise<Delivery> {
  const planned = await planFor(interaction, { x: dx, y: dy }, target);
  if (!planned) return STALE;
  const { holder, plan } = planned;
  if (plan.status !== "planned") return plan;
  if (isZero(plan.by)) return interaction.unsent({ scrolled: { x: 0, y: 0 } });
  const measure = (soon?: boolean) => unlessInterrupted(holder.call<Point>("core", "distanceScrolled", { plan, soon }));
  // The part of a frame that the wheel is aimed at may be out of view, or under something else.
  const point = plan.point && pointInPage(holder, plan.point);
  const reachable = point && (!holder.owner || (await documentAt(interaction.tab.reader, point))?.id === holder.id);
  await interaction.expect(reachable ? "gesture" : "none", holder);
  if (reachable) {
    await interaction.input.wheel(point, plan.by);
    if (plan.scroller) await measure(true);
  } else await interaction.send(holder.call("core", "scrollBy", plan));
  const delivery = await interaction.finish(plan.scroller !== undefined);
  if (!wasSent(delivery) || !plan.scroller || interaction.tab.dialog) return delivery;
  return { ...delivery, scrolled: await measure() };
}

export async function reveal(interaction: Interaction, { target: { handle } }: ExactOf<"reveal">): Promise<Delivery> {
  if (!handle) return interaction.unsent({});
  const holder = interaction.tab.reader.holderOf(handle);
  if (!holder) return STALE;
  await interaction.expect("none");
  interaction.sent = true;
  if (!(await holder.call("core", "reveal", handle))) return STALE;
  if (holder.owner) await catchUp(interaction.tab.reader);
  return interaction.finish(true);
}
