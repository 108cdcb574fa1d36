import type { ExactAction, ExactOf, ExactVerb } from "../../../src/core/action.js";
import type { Delivery, PerformOptions } from "../../../src/core/executor.js";
import { unfit } from "../messages.js";
import { observe } from "../observe.js";
import type { Visit } from "../visit.js";
import { Act, carryOut } from "./act.js";
import { cdpHands } from "./cdp-hands.js";
import { drag, swipe } from "./drag.js";
import { key, set, type } from "./fields.js";
import { open, reload, restart, travel } from "./navigate.js";
import { hover, press } from "./pointer.js";
import { reveal, scroll } from "./scroll.js";
import { appearance, location, orientation, permission, state, textsize, viewport } from "./surroundings.js";
import { window } from "./tabs.js";
import { dialog, upload } from "./windows.js";

type Handler<V extends ExactVerb> = (act: Act<Visit>, action: ExactOf<V>) => Promise<Delivery>;

const HANDLERS: { [V in ExactVerb]?: Handler<V> } = {
  ...{ press, set, type, key, hover, drag, swipe, scroll, reveal, upload, dialog, window },
  ...{ open, back: travel, forward: travel, reload, restart },
  ...{ viewport, appearance, orientation, textsize, permission, location, state },
};

export const VERBS = Object.keys(HANDLERS) as ExactVerb[];

export async function perform(visit: Visit, action: ExactAction, options: PerformOptions): Promise<Delivery> {
  const handler = HANDLERS[action.verb] as Handler<ExactVerb> | undefined;
  if (!handler) return unfit(`a browser has no ${action.verb}`);
  const { context } = visit;
  // The page that a restart leaves behind keeps its rules to the end.
  if (action.verb !== "restart") await context.network.setRules(options);
  if (context.tab.reader.documents.length === 0) await observe(context);
  // Any other action walks away from a file chooser.
  if (action.verb !== "upload") context.tab.chooser = undefined;
  const act = new Act(visit, options, cdpHands);
  return carryOut(act, () => handler(act, action));
}
