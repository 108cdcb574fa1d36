// On the quick path to a session, so it imports nothing heavy.
import { connect } from "node:net";
import { failure } from "../commands/failure.js";
import { messageOf, ProofwalkError, usageError } from "../core/errors.js";
import { CALLER_SETTING, MAX_REQUEST_BYTES, receive, send, } from "./wire.js";
/** A helper that has not greeted a caller after this long is stopped or hung. */
const GREETING_MS = 20_000;
export function faultOf(error) {
    const { text, exit } = failure(error);
    return { message: text, exit };
}
async function answer(question, caller) {
    if ("stdin" in question)
        return Buffer.from(await caller.stdin()).toString("base64");
    if ("confirm" in question)
        return (await caller.confirm?.(question.confirm)) ?? false;
    const read = await caller.variables(question.variables);
    const entry = (name) => {
        try {
            return { value: read(name) };
        }
        catch (error) {
            return { refusal: faultOf(error) };
        }
    };
    return Object.fromEntries(question.variables.map((name) => [name, entry(name)]));
}
/** One conversation with a helper. */
export function exchange(card, opening, caller) {
    const first = { token: card.token, ...opening };
    if (JSON.stringify(first).length > MAX_REQUEST_BYTES) {
        throw usageError(`The request is over the limit of ${MAX_REQUEST_BYTES / 1e6} MB. Split it.`);
    }
    return new Promise((resolve) => {
        let lost = "before";
        const socket = connect(card.address);
        const abort = () => send(socket, { abort: messageOf(caller?.signal.reason) });
        const finish = (ending) => {
            clearTimeout(greeting);
            caller?.signal.removeEventListener("abort", abort);
            socket.destroy();
            resolve(ending);
        };
        const greeting = setTimeout(finish, GREETING_MS, { lost: "silent" });
        socket.on("error", () => { }).on("close", () => finish({ lost }));
        receive(socket, (message) => {
            clearTimeout(greeting);
            if ("started" in message)
                lost = "during";
            else if ("progress" in message)
                caller?.progress(message.progress, { passing: message.passing });
            else if (!("ask" in message))
                finish(message);
            else if (caller) {
                answer(message.question, caller).then((value) => send(socket, { answer: message.ask, value }), (error) => send(socket, { answer: message.ask, fault: faultOf(error) }));
            }
        });
        send(socket, first);
        caller?.signal.addEventListener("abort", abort);
        if (caller?.signal.aborted)
            abort();
    });
}
export function callOf(run, build, { cwd, confirm }) {
    const names = Object.keys(process.env).filter((name) => CALLER_SETTING.test(name));
    const settings = Object.fromEntries(names.map((name) => [name, process.env[name]]));
    return { call: { run, build, cwd, canConfirm: confirm !== undefined, settings } };
}
/** The reply, or undefined where the command was never begun. Input that may have been sent is never sent again. */
export function replyOf(name, ending) {
    if ("reply" in ending)
        return ending.reply;
    if ("fault" in ending)
        throw new ProofwalkError(ending.fault.message, ending.fault.exit);
    if (!("lost" in ending) || ending.lost !== "during")
        return undefined;
    throw new ProofwalkError(`The helper of @${name} died during the command, which may have been done in part. The next command opens it again.`);
}
