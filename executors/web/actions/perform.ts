import type { ExactAction, ExactOf, ExactVerb } from "../../../src/core/action.js";
import type { Delivery, PerformOptions } from "../../../src/core/executor.js";
import type { CdpApp } from "../app.js";
import { altersBrowser } from "../browser/reset.js";
import { unfit } from "../messages.js";
import { observe } from "../observe.js";
import { CdpInput } from "./cdp-input.js";
import { dialog, upload } from "./dialogs.js";
import { drag, swipe } from "./drag.js";
import {
  appearance,
  location,
  network,
  orientation,
  permission,
  state,
  textsize,
  timezone,
  translate,
  viewport,
} from "./environment.js";
import { key, set, type } from "./fields.js";
import { Interaction, runInteraction } from "./interaction.js";
import { open, reload, restart, travel } from "./navigate.js";
import { hover, press } from "./pointer.js";
import { reveal, scroll } from "./scroll.js";
import { window } from "./tabs.js";

type VerbHandler<V extends ExactVerb> = (interaction: Interaction<CdpApp>, action: ExactOf<V>) => Promise<Delivery>;

const HANDLERS: { [V in ExactVerb]?: VerbHandler<V> } = {
  ...{ press, set, type, key, hover, drag, swipe, scroll, reveal, upload, dialog, window },
  ...{ open, back: travel, forward: travel, reload, restart },
  ...{ viewport, appearance, orientation, textsize, permission, location, state, timezone, network, translate },
};

export const VERBS = Object.keys(HANDLERS) as ExactVerb[];

export async function perform(app: CdpApp, action: ExactAction, options: PerformOptions): Promise<Delivery> {
  const handler = HANDLERS[action.verb] as VerbHandler<ExactVerb> | undefined;
  if (!handler) return unfit(`a browser has no ${action.verb}`);
  const { context } = app;
  context.network.longPolls.acted();
  context.altered ||= altersBrowser(action);
  // The page that a restart leaves behind keeps its rules to the end.
  if (action.verb !== "restart") await context.network.setRules(options);
  if (context.tab.reader.documents.length === 0) await observe(context);
  // Any other action walks away from a file chooser.
  if (action.verb !== "upload") context.tab.chooser = undefined;
  const interaction = new Interaction(app, options, (self) => new CdpInput(self));
  return runInteraction(interaction, () => handler(interaction, action));
}
