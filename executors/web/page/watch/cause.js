import { listen, native } from "./patch.js";
const newEpisode = (kind) => ({
    kind,
    startedAt: native.now(),
    pending: new Set(),
    heard: false,
    spoke: false,
    handoffs: new Set(),
});
let episode = newEpisode("load");
let current;
let beforeSwitch = () => { };
export const openEpisode = () => episode;
export const causeNow = () => current ?? { episode, depth: 0, assumed: true };
/** The open episode, if the running code goes back to it. */
export const ownEpisode = (cause = causeNow()) => cause.episode === episode ? episode : undefined;
export function onSwitch(callback) {
    beforeSwitch = callback;
}
// A cause outlasts its callback, to cover the promise jobs that follow. This message ends it.
const { port1: taskEnd, port2: taskEndSender } = new MessageChannel();
const announceTaskEnd = taskEndSender.postMessage.bind(taskEndSender, 0);
let unended = 0;
listen(taskEnd, "message", () => {
    if (--unended > 0)
        return;
    beforeSwitch();
    current = undefined;
});
taskEnd.start();
/** Says that the rest of this task is the work of `cause`. */
export function enter(cause) {
    beforeSwitch();
    current = cause;
    unended++;
    announceTaskEnd();
}
export function beginEpisode(kind) {
    endEpisode();
    episode = newEpisode(kind);
    return episode;
}
export function endEpisode() {
    beforeSwitch();
    episode?.pending.clear();
    episode = undefined;
    current = undefined;
}
/** Notes work that the open episode has started, and returns what to call when it is over. */
export function startWork(kind, label, more = {}) {
    const pending = ownEpisode()?.pending;
    if (!pending)
        return () => { };
    const work = { kind, label, since: native.now(), delay: 0, ...more };
    pending.add(work);
    return () => pending.delete(work);
}
