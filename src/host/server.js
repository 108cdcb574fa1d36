import { timingSafeEqual } from "node:crypto";
import { createServer } from "node:net";
import { helpFor } from "../cli/help.js";
import { findCommand, parseCommandLine } from "../cli/parse.js";
import { execute, targetOf } from "../commands/runner/execute.js";
import { Holder } from "../commands/session/holder.js";
import { requireSession } from "../commands/session/records.js";
import { listenAs } from "./address.js";
import { readCard } from "./card.js";
import { faultOf } from "./client.js";
import { remoteCaller } from "./remote-caller.js";
import { CALLER_SETTING, MAX_REQUEST_BYTES, receive, send, } from "./wire.js";
/** How often it checks that it is still the session's helper, and how long it waits for its first call. */
const WATCH_MS = 2000;
const FIRST_CALL_MS = 60_000;
const CLOSING_MS = 30_000;
function adoptSettings(settings) {
    for (const name of Object.keys(process.env))
        if (CALLER_SETTING.test(name))
            delete process.env[name];
    for (const [name, value] of Object.entries(settings))
        if (CALLER_SETTING.test(name))
            process.env[name] = value;
}
/** The process that holds one session. It ends when the session does. */
class Helper {
    build;
    key;
    holder = new Holder(() => this.end());
    runner;
    calls = new Set();
    firstCall = setTimeout(() => this.end(), FIRST_CALL_MS);
    line = Promise.resolve();
    ending;
    constructor(name, build, base) {
        this.build = build;
        this.key = `@${name}`;
        this.holder.add(this.key, requireSession(name));
        this.runner = { ...base, holder: this.holder };
    }
    /** Lets the commands under way wind up, closes the app, and exits. */
    end() {
        this.ending ??= (async () => {
            setTimeout(() => process.exit(1), CLOSING_MS);
            for (const socket of this.calls)
                socket.emit("stopping");
            await this.line;
            await this.holder.end();
            // Time for the last replies to leave.
            setTimeout(() => process.exit(0), 20);
        })();
        return this.ending;
    }
    async order(order) {
        if (order === "ping")
            return { done: true };
        if (order === "stop")
            for (const socket of this.calls)
                socket.emit("stopping");
        await this.line;
        if (!this.ending && (order === "flush" || this.holder.recordOf(this.key)?.checks !== "asked"))
            await this.holder.flush(this.key);
        if (order === "stop")
            await this.end();
        return { done: true };
    }
    /** What a command line asks for, if it is a command for this session. The client explains any mistake in it. */
    async meant(line, caller) {
        try {
            if (helpFor(line))
                return undefined;
            const invocation = parseCommandLine(line, caller.cwd);
            const target = await targetOf(invocation.command, invocation.input, caller, this.runner);
            return target === this.key ? invocation : undefined;
        }
        catch {
            return undefined;
        }
    }
    async call(socket, { run, build, settings }, caller) {
        if (build !== this.build)
            return { declined: "other build" };
        const invocation = "line" in run
            ? await this.meant(run.line, caller)
            : { command: findCommand(run.command.split(" ")).command, input: run.input };
        if (!invocation)
            return { declined: "not mine" };
        if (this.ending)
            return { declined: "ending" };
        clearTimeout(this.firstCall);
        send(socket, { started: true });
        this.calls.add(socket);
        const replying = this.line.then(() => {
            adoptSettings(settings);
            return execute(invocation.command, invocation.input, caller, this.runner);
        });
        this.line = replying.catch(() => { });
        try {
            return { reply: await replying };
        }
        finally {
            this.calls.delete(socket);
        }
    }
}
function hasToken(message, token) {
    const given = Buffer.from("token" in message ? String(message.token) : "");
    return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}
function converse(socket, helper, token) {
    let onMessage = (message) => {
        onMessage = () => { };
        if (!hasToken(message, token))
            return void socket.destroy();
        let ending;
        if ("order" in message) {
            send(socket, { started: true });
            ending = helper.order(message.order);
        }
        else {
            const remote = remoteCaller(socket, message.call);
            onMessage = remote.onMessage;
            socket.once("stopping", () => onMessage({ abort: "The session was closed." }));
            ending = helper.call(socket, message.call, remote.caller);
        }
        ending.catch((error) => ({ fault: faultOf(error) })).then((last) => send(socket, last));
    };
    socket.on("error", () => { });
    receive(socket, (message) => onMessage(message), MAX_REQUEST_BYTES);
}
/** Becomes the helper of a session, unless it has one. */
export async function hostSession(name, build, runner) {
    const helper = new Helper(name, build, runner);
    const server = createServer();
    const card = await listenAs(name, server);
    if (!card)
        process.exit(0);
    server.on("connection", (socket) => converse(socket, helper, card.token));
    // Without its card nobody can reach it, as when PROOFWALK_HOME has been removed.
    setInterval(() => readCard(name)?.token === card.token || helper.end(), WATCH_MS);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
        process.on(signal, () => helper.end());
    process.on("unhandledRejection", (error) => console.error(error));
    process.send?.("ready", () => { });
}
