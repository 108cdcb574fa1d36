import { causeNow, enter, openEpisode, ownEpisode, startWork } from "./cause.js";
import { listen, patch, spy, spyOnNew } from "./patch.js";
/** What comes back from outside is news, whichever loop asked for it. */
const carried = () => ({ ...causeNow(), loop: undefined });
function startRequest(label) {
    const episode = ownEpisode();
    if (episode)
        episode.spoke = true;
    return startWork("request", label, { repeats: causeNow().depth > 2 });
}
/** Counts a method's promise as work, and runs what awaits it under the cause that called it. */
function followPromise(owner, name, label) {
    patch(owner, name, (proceed, _self, args) => {
        const cause = carried();
        const promise = proceed();
        const finish = startRequest(label(args));
        // The app gets the derived promise, so that a rejection that it ignores is still reported as unhandled.
        return promise.finally(() => {
            finish();
            enter(cause);
        });
    });
}
function followXhr() {
    const requests = new WeakMap();
    const resume = (event) => {
        const request = requests.get(event.target);
        if (request?.cause)
            enter(request.cause);
        if (event.type === "loadend")
            request?.finish?.();
    };
    spyOnNew("XMLHttpRequest", (xhr) => listen(xhr, "readystatechange progress loadend", resume));
    spy(XMLHttpRequest.prototype, "open", (xhr, [, url]) => {
        requests.get(xhr)?.finish?.();
        requests.set(xhr, { url: String(url) });
    });
    spy(XMLHttpRequest.prototype, "send", (xhr) => {
        const request = requests.get(xhr);
        if (request)
            Object.assign(request, { cause: carried(), finish: startRequest(`a request to ${request.url}`) });
    });
}
/** A message on a lasting connection is the action's only if the action has sent something. */
function followMessages() {
    const awaited = new WeakMap();
    const receive = (event) => {
        const episode = openEpisode();
        awaited.get(event.target)?.();
        enter(episode?.spoke ? { episode, depth: 0, assumed: true } : { depth: 0 });
    };
    const send = (channel) => {
        const episode = ownEpisode();
        if (!episode)
            return;
        episode.spoke = true;
        awaited.get(channel)?.();
        awaited.set(channel, startWork("reply", "the answer to a message"));
    };
    for (const name of ["WebSocket", "EventSource", "Worker"]) {
        spyOnNew(name, (channel) => listen(channel, "message", receive));
    }
    spy(WebSocket.prototype, "send", send);
    spy(Worker.prototype, "postMessage", send);
}
export function watchRequests() {
    followPromise(window, "fetch", ([to]) => `a request to ${to instanceof Request ? to.url : String(to)}`);
    for (const name of ["json", "text", "blob", "arrayBuffer", "formData", "bytes"]) {
        followPromise(Response.prototype, name, () => "the rest of a reply");
    }
    followPromise(ReadableStreamDefaultReader.prototype, "read", () => "the rest of a streamed reply");
    followXhr();
    followMessages();
}
