import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { codeOf, messageOf, usageError } from "../core/errors.js";
import { faultOf, hostOf, ModelFault, serviceWords } from "./faults.js";
/** A service that asks for more is out of reach for this run. */
const LONGEST_WAIT_MS = 180_000;
export function defaultPatience() {
    const seconds = Number(process.env.PROOFWALK_MODEL_TIMEOUT || 180);
    if (!(seconds > 0 && seconds <= 300)) {
        throw usageError("PROOFWALK_MODEL_TIMEOUT is not a number of seconds up to 300. Change it or unset it.");
    }
    return { tries: 5, timeoutMs: seconds * 1000, backoffMs: 500 };
}
/**
 * The only retry layer. Each SDK sends through `fetch` below, because each words its errors in its own way and one of
 * them loses an abort signal. So failures are read from the HTTP reply itself, and the signal is added here.
 */
export class Transport {
    endpoint;
    patience;
    onProgress;
    attempts = new AsyncLocalStorage();
    constructor(endpoint, patience, onProgress) {
        this.endpoint = endpoint;
        this.patience = patience;
        this.onProgress = onProgress;
    }
    fetch = async (input, init) => {
        const attempt = this.attempts.getStore();
        if (!attempt)
            throw new Error("a model was called outside Transport.call");
        try {
            // A redirect would carry the key and the screenshots to a host that the user was not told of.
            const response = await fetch(input, { ...init, signal: attempt.signal, redirect: "manual" });
            const { status, headers } = response;
            const body = await response.text();
            if (!response.ok)
                attempt.fault = faultOf({ status, headers, body }, this.endpoint);
            return new Response(body || null, { status, headers: { "content-type": "application/json" } });
        }
        catch (error) {
            attempt.fault = this.unreachable(error);
            throw error;
        }
    };
    /** Runs one SDK request, again if need be. It rejects with a ModelFault, or with the reason of `signal`. */
    async call(signal, request) {
        const { tries, backoffMs } = this.patience;
        return pRetry(() => this.attempt(signal, request), {
            signal,
            retries: tries - 1,
            minTimeout: 0,
            onFailedAttempt: async ({ error, attemptNumber, retriesLeft }) => {
                if (!(error instanceof ModelFault) || error.kind !== "transient")
                    throw error;
                const waitMs = Math.max(error.waitMs ?? 0, backoffMs * 2 ** (attemptNumber - 1));
                const wait = `${Number((waitMs / 1000).toFixed(1))} s`;
                const giveUp = (why) => new ModelFault("transient", `${error.problem}${why}`, error.remedy);
                if (retriesLeft === 0)
                    throw giveUp(tries > 1 ? `, ${tries} tries in a row` : "");
                if (waitMs > LONGEST_WAIT_MS)
                    throw giveUp(`, and asks for a wait of ${wait}`);
                this.onProgress?.(`${error.problem}. Trying again in ${wait}.`);
                await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
            },
        }).catch((error) => {
            signal.throwIfAborted();
            throw error;
        });
    }
    async attempt(signal, request) {
        const controller = new AbortController();
        const abort = () => controller.abort();
        const timer = setTimeout(abort, this.patience.timeoutMs);
        signal.addEventListener("abort", abort);
        const attempt = { signal: controller.signal };
        try {
            return await this.attempts.run(attempt, request);
        }
        catch (error) {
            signal.throwIfAborted();
            throw controller.signal.aborted ? this.timedOut() : (attempt.fault ?? this.unreadable(error));
        }
        finally {
            clearTimeout(timer);
            signal.removeEventListener("abort", abort);
        }
    }
    timedOut() {
        const problem = `${hostOf(this.endpoint)} timed out after ${this.patience.timeoutMs / 1000} s`;
        return new ModelFault("transient", problem, "Try again later, or raise PROOFWALK_MODEL_TIMEOUT.");
    }
    unreachable(error) {
        const cause = error instanceof Error && error.cause ? error.cause : error;
        const why = codeOf(cause) ?? serviceWords(messageOf(cause), this.endpoint);
        const kind = /ECONNREFUSED|ENOTFOUND|CERT|SSL|bad port/.test(why) ? "setup" : "transient";
        const remedy = "Check the network and --base-url, and that the server is running.";
        return new ModelFault(kind, `Could not reach ${hostOf(this.endpoint)} (${why})`, remedy);
    }
    unreadable(error) {
        if (error instanceof ModelFault)
            return error;
        const problem = `The answer from ${hostOf(this.endpoint)} is not a reply of the ${this.endpoint.provider} API`;
        return new ModelFault("transient", problem, "Check --base-url.");
    }
}
