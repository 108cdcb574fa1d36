import { rememberedTarget } from "../commands/target/remembered.js";
import { buildOf, readCard } from "./card.js";
import { callOf, exchange, replyOf } from "./client.js";
function likelySession(line, cwd) {
    const flag = line.indexOf("--session");
    const named = flag < 0 ? line.find((word) => word.startsWith("--session="))?.slice(10) : line[flag + 1];
    const written = line.slice(1, 3).find((word) => word.startsWith("@"));
    if (written ?? named)
        return (written ?? named)?.replace(/^@/, "");
    const remembered = rememberedTarget(cwd)?.target;
    return remembered?.startsWith("@") ? remembered.slice(1) : undefined;
}
/** Undefined where no running helper takes the command, and then nothing has been done. */
export async function askHelper(line, caller, program) {
    const name = likelySession(line, caller.cwd);
    const card = name && readCard(name);
    if (!card)
        return undefined;
    const ending = await exchange(card, callOf({ line }, buildOf(program), caller), caller);
    if ("lost" in ending && ending.lost === "silent")
        await (await import("./helpers.js")).discard(name, card, true);
    return replyOf(name, ending);
}
