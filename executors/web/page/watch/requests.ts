import { type Cause, causeNow, enter, LOOP_DEPTH, openScope, ownScope, startWork, type Work } from "./cause.js";
import { listen, patch, spy, spyOnNew } from "./patch.js";
import { guardSockets } from "./sockets.js";

/** What comes back from outside is new, whichever loop asked for it. */
const carried = (): Cause => ({ ...causeNow(), loop: undefined });

type RequestWork = Pick<Work, "kind" | "label" | "reads">;

function requestTo(url: string, method: unknown): RequestWork {
  return { kind: "request", label: `a request to ${url}`, reads: /^get$/i.test(String(method)) ? url : undefined };
}

function startRequest({ kind, label, reads }: RequestWork): () => void {
  const scope = ownScope();
  if (scope) scope.sentRequest = true;
  return startWork(kind, label, { reads, repeats: causeNow().depth >= LOOP_DEPTH });
}

/** Counts a method's promise as work, and runs what awaits it under the cause that called it. */
function followPromise(owner: object | undefined, name: string, work: (args: unknown[]) => RequestWork): void {
  patch(owner, name, (proceed, _self, args) => {
    const cause = carried();
    const promise = proceed() as Promise<unknown>;
    const finish = startRequest(work(args));
    // The app gets the derived promise, so that a rejection that it ignores is still reported as unhandled.
    return promise.finally(() => {
      finish();
      enter(cause);
    });
  });
}

function followXhr(): void {
  const requests = new WeakMap<XMLHttpRequest, { work: RequestWork; cause?: Cause; finish?: () => void }>();
  const resume = (event: Event): void => {
    const request = requests.get(event.target as XMLHttpRequest);
    if (request?.cause) enter(request.cause);
    if (event.type === "loadend") request?.finish?.();
  };
  spyOnNew<XMLHttpRequest>("XMLHttpRequest", (xhr) => listen(xhr, "readystatechange progress loadend", resume));
  spy(XMLHttpRequest.prototype, "open", (xhr, [method, url]) => {
    requests.get(xhr)?.finish?.();
    requests.set(xhr, { work: requestTo(String(url), method) });
  });
  spy(XMLHttpRequest.prototype, "send", (xhr) => {
    const request = requests.get(xhr);
    if (request) Object.assign(request, { cause: carried(), finish: startRequest(request.work) });
  });
}

/** A message on a lasting connection is the action's only if the action has sent something. */
function followMessages(): void {
  const awaited = new WeakMap<object, () => void>();
  const receive = (event: Event): void => {
    const scope = openScope();
    awaited.get(event.target as object)?.();
    enter(scope?.sentRequest ? { scope, depth: 0, assumed: true } : { depth: 0 });
  };
  const send = (channel: object): void => {
    const scope = ownScope();
    if (!scope) return;
    scope.sentRequest = true;
    awaited.get(channel)?.();
    awaited.set(channel, startWork("reply", "the answer to a message"));
  };
  for (const name of ["WebSocket", "EventSource", "Worker"]) {
    spyOnNew<EventTarget>(name, (channel) => {
      listen(channel, "message error", receive);
      if (ownScope()?.handledNearby) send(channel);
    });
  }
  spy(WebSocket.prototype, "send", send);
  spy(Worker.prototype, "postMessage", send);
}

export function watchRequests(): void {
  followPromise(window, "fetch", ([to, init]) => {
    const { url, method } = to instanceof Request ? to : { url: String(to), method: "GET" };
    return requestTo(url, (init as RequestInit | undefined)?.method ?? method);
  });
  for (const name of ["json", "text", "blob", "arrayBuffer", "formData", "bytes"]) {
    followPromise(Response.prototype, name, () => ({ kind: "request", label: "the rest of a reply" }));
  }
  followPromise(ReadableStreamDefaultReader.prototype, "read", () => ({
    kind: "stream",
    label: "the rest of a streamed reply",
  }));
  for (const name of ["deriveBits", "deriveKey", "generateKey", "encrypt", "decrypt", "digest"]) {
    followPromise(window.SubtleCrypto?.prototype, name, () => ({
      kind: "request",
      label: "a calculation of the browser",
    }));
  }
  followXhr();
  followMessages();
  // Last, so that no answer is awaited to a message that was held.
  guardSockets();
}
