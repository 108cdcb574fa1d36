// Puts a device in the conditions that were asked for, or fails: a run under other conditions would mislead.
import type { ExactOf } from "../../../src/core/action.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { change } from "../delivery.js";
import type { TouchDevice } from "./device.js";
import { isLandscape } from "./picture.js";

const TURN_MS = 3000;

export type Orientation = ExactOf<"orientation">["orientation"];

/** What a device's settings are now, in the words that its commands take. */
export interface Settings {
  appearance(): Promise<string>;
  textSize(): Promise<string>;
}

/** The `orientation` verb: turns the device, unless it is that way up already, and waits for the app to follow. */
export function orientationCommand(device: Pick<TouchDevice, "read">, rotate: (to: Orientation) => Promise<unknown>) {
  const read = async () => (isLandscape((await device.read()).viewport) ? "landscape" : "portrait");
  return ({ orientation }: ExactOf<"orientation">) => change(orientation, read, () => rotate(orientation), TURN_MS);
}

/** Adds to `undo` whatever puts appearance and text size back. The orientation stays, as it does on a desk. */
export async function applyConditions(
  { commands }: TouchDevice,
  settings: Settings,
  { conditions = {}, progress }: OpenOptions,
  undo: (() => Promise<unknown>)[],
): Promise<void> {
  const { appearance, textScale, orientation } = conditions;
  const insist = async (failure: string, attempt: Promise<Delivery | undefined> | undefined) => {
    if (!attempt) throw new ProofwalkError(failure);
    const delivery = await attempt;
    if (delivery && "readBack" in delivery && !delivery.readBack?.matches) throw new ProofwalkError(failure);
  };
  if (conditions.device || conditions.scale)
    progress?.("A device has its own screen, so --device and --scale are ignored.");
  if (appearance) {
    const mode = (await settings.appearance()) === "dark" ? "dark" : "light";
    undo.push(async () => commands.appearance?.({ verb: "appearance", mode }));
    const failure = `The device did not switch to ${appearance} mode. Switch it in Settings, and leave the option out.`;
    await insist(failure, commands.appearance?.({ verb: "appearance", mode: appearance }));
  }
  if (textScale) {
    const size = await settings.textSize();
    undo.push(async () => commands.textsize?.({ verb: "textsize", size }));
    const failure = "The device did not take the text size. Set it in Settings, and leave --text-scale out.";
    await insist(failure, commands.textsize?.({ verb: "textsize", size: `${Math.round(textScale * 100)}%` }));
  }
  if (orientation) {
    const failure = `The app is not in ${orientation}, and did not turn with the device. Allow that orientation in the app, or leave --orientation out.`;
    await insist(failure, commands.orientation?.({ verb: "orientation", orientation }));
  }
}
