import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { codeOf, messageOf, usageError } from "../core/errors.js";
import { type Endpoint, hostOf } from "./catalog.js";
import { httpError, ModelError, quoteServiceText } from "./errors.js";

export interface RetryPolicy {
  tries: number;
  timeoutMs: number;
  /** The wait before the second try. It doubles from there, unless the service names its own. */
  backoffMs: number;
}

/** If a service asks for a longer wait than this, the call fails instead of holding up the run. */
const MAX_WAIT_MS = 180_000;
const DEFAULT_TIMEOUT_SECONDS = 180;
/** Node's `fetch` gives up by itself after this long. */
const MAX_TIMEOUT_SECONDS = 300;

export function defaultRetryPolicy(): RetryPolicy {
  const seconds = Number(process.env.PROOFWALK_MODEL_TIMEOUT || DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)) {
    throw usageError(
      `PROOFWALK_MODEL_TIMEOUT is not a number of seconds up to ${MAX_TIMEOUT_SECONDS}. Change it or unset it.`,
    );
  }
  return { tries: 5, timeoutMs: seconds * 1000, backoffMs: 500 };
}

/** Makes one request through an SDK that was given this `fetch`. */
type SdkRequest<T> = (fetch: typeof globalThis.fetch) => Promise<T>;

/**
 * The only retry layer. Each SDK reports errors differently and one of them drops the abort signal, so every SDK is
 * given a `fetch` that adds the signal and reads failures from the HTTP response itself.
 */
export class ModelTransport {
  constructor(
    readonly endpoint: Endpoint,
    private readonly policy: RetryPolicy,
    private readonly onProgress?: (line: string) => void,
  ) {}

  /** Runs one SDK request, again if need be. It rejects with a ModelError, or with the reason of `signal`. */
  async call<T>(signal: AbortSignal, request: SdkRequest<T>): Promise<T> {
    const { tries, backoffMs } = this.policy;
    return pRetry(() => this.attempt(signal, request), {
      signal,
      retries: tries - 1,
      minTimeout: 0,
      onFailedAttempt: async ({ error, attemptNumber, retriesLeft }) => {
        if (!(error instanceof ModelError) || error.kind !== "transient") throw error;
        const waitMs = Math.max(error.waitMs ?? 0, backoffMs * 2 ** (attemptNumber - 1));
        const wait = `${Number((waitMs / 1000).toFixed(1))} s`;
        const giveUp = (why: string) => new ModelError("transient", `${error.problem}${why}`, error.remedy);
        if (retriesLeft === 0) throw giveUp(tries > 1 ? `, ${tries} tries in a row` : "");
        if (waitMs > MAX_WAIT_MS) throw giveUp(`, and asks for a wait of ${wait}`);
        this.onProgress?.(`${error.problem}. Trying again in ${wait}.`);
        await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
      },
    }).catch((error: unknown) => {
      signal.throwIfAborted();
      throw error;
    });
  }

  private async attempt<T>(signal: AbortSignal, request: SdkRequest<T>): Promise<T> {
    const timeout = AbortSignal.timeout(Math.round(this.policy.timeoutMs));
    const either = AbortSignal.any([signal, timeout]);
    let failure: ModelError | undefined;
    const sdkFetch: typeof fetch = async (input, init) => {
      try {
        // A redirect would carry the key and the screenshots to a host that the user was not told of.
        const response = await fetch(input, { ...init, signal: either, redirect: "manual" });
        const { status, headers } = response;
        const body = await response.text();
        if (!response.ok) failure = httpError({ status, headers, body }, this.endpoint);
        return new Response(body || null, { status, headers: { "content-type": "application/json" } });
      } catch (error) {
        failure = this.unreachable(error);
        throw error;
      }
    };
    try {
      return await request(sdkFetch);
    } catch (error) {
      signal.throwIfAborted();
      throw timeout.aborted ? this.timedOut() : (failure ?? this.unreadable(error));
    }
  }

  private timedOut(): ModelError {
    const problem = `${hostOf(this.endpoint)} timed out after ${this.policy.timeoutMs / 1000} s`;
    return new ModelError("transient", problem, "Try again later, or raise PROOFWALK_MODEL_TIMEOUT.");
  }

  private unreachable(error: unknown): ModelError {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const why = codeOf(cause) ?? quoteServiceText(messageOf(cause), this.endpoint);
    const kind = /ECONNREFUSED|ENOTFOUND|CERT|SSL|bad port/.test(why) ? "setup" : "transient";
    const remedy = "Check the network and --base-url, and that the server is running.";
    return new ModelError(kind, `Could not reach ${hostOf(this.endpoint)} (${why})`, remedy);
  }

  private unreadable(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    const problem = `The answer from ${hostOf(this.endpoint)} is not a reply of the ${this.endpoint.provider} API`;
    return new ModelError("transient", problem, "Check --base-url.");
  }
}
