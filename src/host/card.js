// On the quick path to a session, so it imports nothing heavy.
import { readFileSync, rmSync } from "node:fs";
import { homePath } from "../core/paths.js";
export const cardFile = (name) => homePath("sessions", `${encodeURIComponent(name)}.helper`);
export function readCard(name) {
    try {
        const card = JSON.parse(readFileSync(cardFile(name), "utf8"));
        return typeof card.address === "string" ? card : undefined;
    }
    catch {
        return undefined;
    }
}
/** Removes a card, unless another helper's has taken its place. */
export function removeCard(name, card) {
    if (readCard(name)?.token === card?.token)
        rmSync(cardFile(name), { force: true });
}
/** Tells one build from another. The helper's program names its chunks by their content, so it stands for them all. */
export function buildOf(program) {
    let hash = 0;
    for (const byte of readFileSync(program))
        hash = (Math.imul(hash, 31) + byte) | 0;
    return `${hash >>> 0}`;
}
