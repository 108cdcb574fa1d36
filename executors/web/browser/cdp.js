// The Chrome DevTools Protocol, with the types that Playwright publishes for it.
import { EventEmitter } from "node:events";
/** The browser refused a command, or its target went away first. */
export class CdpError extends Error {
}
/** For a command whose failure only means that its target has gone. */
export const ignore = () => undefined;
export class Connection {
    transport;
    root;
    /** Why the browser is gone, once it is. */
    lost;
    onLost = new Set();
    sessions = new Map();
    calls = new Map();
    sent = 0;
    constructor(transport) {
        this.transport = transport;
        this.root = this.session();
        transport.start((text) => this.receive(JSON.parse(text)), (reason) => {
            this.lost = reason;
            for (const notify of this.onLost)
                notify();
            this.abandon(() => true);
        });
    }
    session(id) {
        const send = (method, params) => new Promise((resolve, reject) => {
            if (this.lost || !this.sessions.has(id))
                return reject(new CdpError("The target has closed."));
            this.calls.set(++this.sent, { sessionId: id, resolve, reject });
            this.transport.send(JSON.stringify({ id: this.sent, sessionId: id, method, params }));
        });
        const emitter = Object.assign(new EventEmitter().setMaxListeners(0), { id, send });
        this.sessions.set(id, emitter);
        return emitter;
    }
    receive({ id, sessionId, method, params, result, error }) {
        if (id !== undefined) {
            const call = this.calls.get(id);
            this.calls.delete(id);
            if (error)
                call?.reject(new CdpError(error.message));
            else
                call?.resolve(result);
        }
        else if (method) {
            this.sessions.get(sessionId)?.emit(method, params);
            if (method === "Target.detachedFromTarget" && params?.sessionId) {
                this.sessions.delete(params.sessionId);
                this.abandon((call) => call.sessionId === params.sessionId);
            }
        }
    }
    abandon(test) {
        for (const [id, call] of this.calls) {
            if (!test(call))
                continue;
            this.calls.delete(id);
            call.reject(new CdpError("The target has closed."));
        }
    }
}
/** The promise's value, or undefined if it takes longer than `ms`. */
export async function within(ms, promise) {
    let timer;
    try {
        return await Promise.race([
            promise,
            new Promise((late) => (timer = setTimeout(() => late(undefined), ms))),
        ]);
    }
    finally {
        clearTimeout(timer);
    }
}
