// `doctor --live`: proves on a real device that a tree and a picture can be read, and that input arrives.
import { messageOf } from "../../../src/core/errors.js";
import { count } from "../../../src/core/text.js";
const DISTANCE = 120;
/** Scrolling a little and back is input that changes no setting. The list may be at either end. */
async function inputArrives(executor) {
    const scroll = async (dy) => {
        const seen = await executor.observe();
        const delivery = await executor.perform({ verb: "scroll", dx: 0, dy }, { seen, settleMs: 1000 });
        return delivery.status === "delivered" ? (delivery.scrolled?.y ?? 0) : 0;
    };
    const moved = (await scroll(DISTANCE)) || (await scroll(-DISTANCE));
    if (moved)
        await scroll(-moved);
    return moved !== 0;
}
/** `open` opens the device's own Settings app. */
export async function tryLive(name, open, remedy) {
    const found = [];
    const note = (part, ok, detail) => found.push({ name: `${name} ${part}`, status: ok ? "ok" : "problem", detail, remedy: ok ? undefined : remedy });
    let executor;
    try {
        executor = await open();
        const { nodes, degenerate, presenceDetail } = await executor.observe();
        note("tree", nodes.length > 0 && !degenerate, presenceDetail ?? `Settings has ${count(nodes.length, "element")}`);
        const { box, scale, unusable } = await executor.capture();
        note("capture", !unusable, unusable ?? `${box.width}x${box.height} at ${Number(scale.toFixed(2))}x`);
        const arrives = await inputArrives(executor);
        note("input", arrives, arrives ? "a swipe scrolled Settings" : "a swipe was sent, and Settings did not scroll");
    }
    catch (error) {
        note("live test", false, messageOf(error));
    }
    finally {
        await executor?.close();
    }
    return found;
}
