// Reaches a browser that runs elsewhere: by CDP, or through a Playwright server.
import { once } from "node:events";
import { WebSocket } from "ws";
import { messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import { oneLine, quote } from "../../../src/core/text.js";
import { ignore } from "./cdp.js";
const CONNECT_MS = 30_000;
const LOST = "the connection to the remote browser was lost";
async function socketAddress(address) {
    if (address.protocol.startsWith("ws"))
        return address.href;
    const versionUrl = new URL(address);
    versionUrl.pathname = `${address.pathname.replace(/\/$/, "")}/json/version`;
    const reply = await fetch(versionUrl, { signal: AbortSignal.timeout(CONNECT_MS) });
    return (await reply.json()).webSocketDebuggerUrl;
}
async function overCdp(address) {
    const socket = new WebSocket(await socketAddress(address), { maxPayload: 2 ** 29, handshakeTimeout: CONNECT_MS });
    await once(socket, "open");
    socket.on("error", ignore);
    return {
        send: (message) => socket.send(message),
        start(onMessage, onClose) {
            socket.on("message", (data) => onMessage(data.toString()));
            socket.on("close", () => onClose(LOST));
        },
        close: async () => socket.terminate(),
    };
}
/** A Playwright server passes on CDP for one session only, so a second session on the browser is tunnelled in it. */
async function overPlaywright(address) {
    const { chromium } = await import("playwright-core");
    const browser = await chromium.connect(address.href, { timeout: CONNECT_MS, exposeNetwork: "<loopback>" });
    try {
        const outer = await browser.newBrowserCDPSession();
        const { targetInfo } = await outer.send("Target.getTargetInfo");
        const { sessionId } = await outer.send("Target.attachToTarget", { targetId: targetInfo.targetId, flatten: false });
        return {
            send: (message) => void outer.send("Target.sendMessageToTarget", { sessionId, message }).catch(ignore),
            start(onMessage, onClose) {
                outer.on("Target.receivedMessageFromTarget", ({ message }) => onMessage(message));
                browser.on("disconnected", () => onClose(LOST));
            },
            close: () => browser.close(),
        };
    }
    catch (error) {
        await browser.close();
        throw error;
    }
}
/** Tries the likelier protocol first. `greet` must fail for a transport on which no browser answers. */
export async function connect(text, greet) {
    const address = URL.canParse(text) ? new URL(text) : undefined;
    if (!address || !/^(http|ws)s?:$/.test(address.protocol)) {
        throw usageError(`--connect takes an http(s) or ws(s) address, not ${quote(text)}. Try ws://localhost:3000/.`);
    }
    const isCdp = address.protocol.startsWith("http") || address.pathname.includes("/devtools/");
    const faults = [];
    for (const way of isCdp ? [overCdp, overPlaywright] : [overPlaywright, overCdp]) {
        try {
            return await greet(await way(address));
        }
        catch (error) {
            faults.push(messageOf(error.cause ?? error));
        }
    }
    // The rest of the address may hold a token.
    const fault = oneLine((faults[0] ?? "").split("Call log")[0]?.replaceAll(address.href, address.origin) ?? "", 300);
    throw new ProofwalkError(`No browser answers at ${address.origin} (${fault}). Check the --connect address.`);
}
