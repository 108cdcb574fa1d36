import { randomBytes } from "node:crypto";
import { chmodSync, linkSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { codeOf } from "../core/errors.js";
import { homePath } from "../core/paths.js";
import { cardFile, readCard, removeCard } from "./card.js";
/** The shortest limit that a system puts on the path of a socket. */
const MAX_SOCKET_PATH = 100;
/** A named pipe where paths have backslashes; else a socket in a folder that only its owner can enter. */
export function newAddress(separator = sep) {
    if (separator === "\\")
        return { address: `\\\\.\\pipe\\proofwalk-${randomBytes(16).toString("hex")}` };
    const file = `${process.pid}.sock`;
    const address = homePath("sessions", file);
    if (Buffer.byteLength(address) <= MAX_SOCKET_PATH)
        return { address };
    const scratch = mkdtempSync(join(Buffer.byteLength(tmpdir()) < 70 ? tmpdir() : "/tmp", "proofwalk-"));
    return { address: join(scratch, file), scratch };
}
/** Puts the card in place whole, and only if there is none. */
function publish(name, card) {
    const draft = `${cardFile(name)}.${process.pid}`;
    writeFileSync(draft, JSON.stringify(card), { mode: 0o600 });
    try {
        linkSync(draft, cardFile(name));
        return true;
    }
    catch (error) {
        if (codeOf(error) === "EEXIST" || readCard(name))
            return false;
        // This file system has no links.
        renameSync(draft, cardFile(name));
        return true;
    }
    finally {
        rmSync(draft, { force: true });
    }
}
/** Makes a server the helper of a session, until the process ends. Undefined if another got there first. */
export async function listenAs(name, server) {
    mkdirSync(homePath("sessions"), { recursive: true, mode: 0o700 });
    chmodSync(homePath("sessions"), 0o700);
    const { address, scratch } = newAddress();
    const isFile = address.endsWith(".sock");
    const card = { schema_version: 1, pid: process.pid, address, token: randomBytes(24).toString("hex") };
    if (isFile)
        rmSync(address, { force: true });
    await new Promise((ready, failed) => server.once("error", failed).listen(address, ready));
    if (isFile)
        chmodSync(address, 0o600);
    process.once("exit", () => {
        removeCard(name, card);
        if (isFile)
            rmSync(scratch ?? address, { recursive: true, force: true });
    });
    return publish(name, card) ? card : undefined;
}
