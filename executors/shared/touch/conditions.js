// Puts a device in the conditions that were asked for, or fails: a run under other conditions would mislead.
import { ProofwalkError } from "../../../src/core/errors.js";
import { poll } from "../poll.js";
import { isLandscape } from "./picture.js";
const TURN_MS = 3000;
/** Turns the device, unless it is that way up already, and waits for the app to follow. */
export async function turnTo(orientation, device, rotate) {
    const holds = async () => isLandscape((await device.read()).viewport) === (orientation === "landscape");
    if (await holds())
        return { status: "delivered", readBack: { matches: true, already: true, value: orientation } };
    await rotate();
    const matches = (await poll(holds, { timeoutMs: TURN_MS })) === true;
    const other = orientation === "portrait" ? "landscape" : "portrait";
    return { status: "delivered", readBack: { matches, value: matches ? orientation : other } };
}
/** Adds to `undo` whatever puts appearance and text size back. The orientation stays, as it does on a desk. */
export async function applyConditions({ commands }, settings, { conditions = {}, progress }, undo) {
    const { appearance, textScale, orientation } = conditions;
    const insist = async (failure, attempt) => {
        if (!attempt)
            throw new ProofwalkError(failure);
        const delivery = await attempt;
        if (delivery && "readBack" in delivery && !delivery.readBack?.matches)
            throw new ProofwalkError(failure);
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
