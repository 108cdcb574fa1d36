import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { requireSession } from "../commands/session/records.js";
import { ProofwalkError } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { oneLine } from "../core/text.js";
import { buildOf, cardFile, readCard, removeCard } from "./card.js";
import { callOf, exchange, replyOf } from "./client.js";
const ATTEMPTS = 4;
const EXIT_WAIT_MS = 5000;
function isAlive(pid) {
    try {
        return process.kill(pid, 0);
    }
    catch {
        return false;
    }
}
async function untilGone(pid) {
    for (const deadline = Date.now() + EXIT_WAIT_MS; isAlive(pid) && Date.now() < deadline;)
        await sleep(10);
}
/** Clears away a helper that is dead or `hung`. A hung one still holds its socket, so the pid is still its own. */
export async function discard(name, card, hung) {
    if (hung && isAlive(card.pid)) {
        process.kill(card.pid, "SIGKILL");
        await untilGone(card.pid);
    }
    removeCard(name, card);
    if (card.address.endsWith(".sock"))
        rmSync(card.address, { force: true });
}
/** Returns when there is a helper: this one, or one that another client started meanwhile. */
async function start(name, program) {
    const logFile = `${cardFile(name)}.log`;
    const log = openSync(logFile, "w", 0o600);
    const child = spawn(process.execPath, [program, name], {
        cwd: homePath(),
        env: { ...process.env, PROOFWALK_HOME: homePath() },
        detached: true,
        windowsHide: true,
        stdio: ["ignore", "ignore", log, "ipc"],
    });
    closeSync(log);
    const code = await new Promise((ready, failed) => child
        .once("message", () => ready(0))
        .once("exit", ready)
        .once("error", failed));
    if (child.connected)
        child.disconnect();
    child.unref();
    if (code === 0)
        return readCard(name);
    const cause = /^\w*Error.*/m.exec(readFileSync(logFile, "utf8"))?.[0] ?? `it exited with ${code}`;
    throw new ProofwalkError(`The helper of @${name} did not start: ${oneLine(cause)}. See ${logFile}.`);
}
/** `program` is the helper's own entry point. */
export function createHelpers(program) {
    async function order(name, what) {
        const card = readCard(name);
        if (!card)
            return undefined;
        const ending = await exchange(card, { order: what });
        if (!("lost" in ending))
            return card;
        await discard(name, card, ending.lost === "silent");
        return undefined;
    }
    async function stop(name) {
        const card = await order(name, "stop");
        if (card)
            await untilGone(card.pid);
    }
    /** Calls wait for one another until each has its connection, so that they reach the helper in order. */
    const starting = new Map();
    function cardFor(name) {
        const card = starting.has(name) ? undefined : readCard(name);
        if (card)
            return Promise.resolve(card);
        if (!starting.has(name)) {
            removeCard(name, undefined);
            starting.set(name, start(name, program).finally(() => starting.delete(name)));
        }
        return starting.get(name) ?? Promise.resolve(undefined);
    }
    return {
        async call(name, request, caller) {
            for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
                requireSession(name);
                const card = await cardFor(name);
                if (!card)
                    continue;
                const ending = await exchange(card, callOf(request, buildOf(program), caller), caller);
                const reply = replyOf(name, ending);
                if (reply)
                    return reply;
                if ("lost" in ending)
                    await discard(name, card, ending.lost === "silent");
                else
                    await stop(name);
            }
            throw new ProofwalkError(`No helper for @${name} stays up. Close the session, and open it again.`);
        },
        flush: async (name) => void (await order(name, "flush")),
        stop,
        pid: async (name) => (await order(name, "ping"))?.pid,
    };
}
