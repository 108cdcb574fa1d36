// The HTTP side of W3C WebDriver, which WebDriverAgent, Appium and the browsers' drivers all speak.
import { request as http } from "node:http";
import { request as https } from "node:https";
import { unescape as decode } from "node:querystring";
import { codeOf, messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import { oneLine } from "../../../src/core/text.js";
import { toolCall } from "../live/tool-calls.js";
import { type PollTiming, poll } from "../poll.js";
import type { BackgroundProcess } from "../process.js";

export const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const DEFAULT_TIMEOUT_MS = 60_000;
const RECORDED_BODY = 2000;
const STATUS_MS = 5000;
const REFUSALS =
  /^(unreachable|not authorized|invalid |no such |stale element|unknown (command|method)|unsupported|element not|move target)/;

export type Method = "GET" | "POST" | "DELETE";

/**
 * `code` is the W3C error, such as `no such element`, or one of ours: `unreachable` (the request was never sent)
 * and `no answer` (it was sent, so it may have been carried out).
 */
export class W3cError extends ProofwalkError {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** The driver gives this error before it has done anything. */
  get isRefusal(): boolean {
    return REFUSALS.test(this.code);
  }
}

/** For `.catch`: turns these errors into undefined and throws any other. */
export const ignoring =
  (...codes: string[]) =>
  (error: unknown): undefined => {
    if (error instanceof W3cError && codes.includes(error.code)) return undefined;
    throw error;
  };

interface W3cReply {
  value?: unknown;
  sessionId?: string;
}

export class W3cClient {
  private readonly base: URL;
  private sessionId: string | undefined;
  /** The endpoint without a password, for messages. */
  readonly address: string;

  /** A user and password in the endpoint are sent as basic authentication. */
  constructor(endpoint: string) {
    if (!URL.canParse(endpoint) || !/^https?:\/\//i.test(endpoint)) {
      throw usageError("The driver's address must be a URL such as http://127.0.0.1:8100.");
    }
    this.base = new URL(endpoint);
    this.address = this.base.origin + this.base.pathname.replace(/\/+$/, "");
  }

  /** Starts a session, and returns the capabilities that it was given. */
  async open(alwaysMatch: Record<string, unknown>, timeoutMs?: number): Promise<Record<string, unknown>> {
    const body = { capabilities: { alwaysMatch, firstMatch: [{}] } };
    const reply = await this.exchange("POST", "/session", body, timeoutMs);
    const value = reply.value as { sessionId?: string; capabilities?: Record<string, unknown> } | undefined;
    this.sessionId = value?.sessionId ?? reply.sessionId;
    if (!this.sessionId) throw new W3cError("session not created", `${this.address} answered with no session id.`);
    return value?.capabilities ?? {};
  }

  /** A command outside any session, such as `/status`. */
  async server<T>(method: Method, path: string, body?: unknown, timeoutMs?: number): Promise<T> {
    return (await this.exchange(method, path, body, timeoutMs)).value as T;
  }

  /** A command of the session. `path` is what follows `/session/ID`. It is sent once, whatever happens. */
  send<T>(method: Method, path: string, body?: unknown, timeoutMs?: number): Promise<T> {
    return this.server<T>(method, `/session/${encodeURIComponent(this.sessionId ?? "")}${path}`, body, timeoutMs);
  }

  /** Ends the session, if there is one and the driver is still there. */
  async close(): Promise<void> {
    if (!this.sessionId) return;
    const ending = this.send("DELETE", "", undefined, 10_000);
    this.sessionId = undefined;
    await ending.catch(() => {});
  }

  private exchange(method: Method, path: string, body: unknown, timeoutMs?: number): Promise<W3cReply> {
    // Capabilities may hold a key, and a long body is one of proofwalk's own scripts.
    const request = () => {
      const json = path === "/session" ? "" : (JSON.stringify(body) ?? "");
      return `${method} ${path} ${json.length > RECORDED_BODY ? "(long)" : json}`.trim();
    };
    return toolCall("webdriver", request, () => this.replyTo(method, path, body, timeoutMs));
  }

  private async replyTo(
    method: Method,
    path: string,
    body: unknown,
    timeoutMs = DEFAULT_TIMEOUT_MS,
  ): Promise<W3cReply> {
    const { status, text } = await this.transfer(method, path, body, timeoutMs);
    if (status === 401 || status === 403)
      throw new W3cError("not authorized", `${this.address} refuses the user and password (HTTP ${status})`);
    let reply: W3cReply;
    try {
      reply = JSON.parse(text) ?? {};
    } catch {
      const code = status === 404 ? "unknown command" : "unknown error";
      throw new W3cError(
        code,
        `${this.address} does not answer as a WebDriver (HTTP ${status}): ${oneLine(text, 120)}`,
      );
    }
    const { error, message } = (reply.value ?? {}) as { error?: unknown; message?: unknown };
    // A script may return an object with a key named `error`; a failure also has a status to show for it.
    if (status < 400) return reply;
    const code = typeof error === "string" ? error : "unknown error";
    throw new W3cError(code, `${oneLine(code, 60)}: ${oneLine(String(message ?? `HTTP ${status}`), 300)}`);
  }

  // Not fetch: that gives up after five minutes, and refuses some ports and any address with a password.
  private transfer(method: Method, path: string, body: unknown, timeoutMs: number) {
    const payload = method === "POST" ? JSON.stringify(body ?? {}) : undefined;
    const { username, password, protocol } = this.base;
    return new Promise<{ status: number; text: string }>((resolve, reject) => {
      const signal = AbortSignal.timeout(timeoutMs);
      const fail = (error: unknown) => {
        const unsent = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/.test(codeOf(error) ?? "");
        const why = signal.aborted ? `none in ${timeoutMs / 1000} s` : (codeOf(error) ?? messageOf(error));
        if (unsent)
          reject(new W3cError("unreachable", `Nothing listens at ${this.address} (${why}). Start the driver.`));
        else reject(new W3cError("no answer", `No answer from ${this.address} (${why}).`));
      };
      const options = {
        method,
        signal,
        // A kept connection that the driver has just closed would leave it unknown whether input was sent.
        agent: false,
        auth: username ? `${decode(username)}:${decode(password)}` : undefined,
        headers: payload ? { "content-type": "application/json; charset=utf-8" } : {},
      };
      const request = (protocol === "https:" ? https : http)(this.address + path, options, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", fail);
        response.on("end", () => resolve({ status: response.statusCode ?? 0, text: Buffer.concat(chunks).toString() }));
      });
      request.on("error", fail).end(payload);
    });
  }
}

/** Whether a driver that has just been started comes to answer. False as soon as its process ends, or on an abort. */
export async function answersAt(url: string, driver: BackgroundProcess, waiting: PollTiming): Promise<boolean> {
  const client = new W3cClient(url);
  const answers = () =>
    client.server("GET", "/status", undefined, STATUS_MS).then(
      () => true,
      () => !driver.running,
    );
  return (await poll(answers, { everyMs: 50, ...waiting }).catch(() => false)) === true && driver.running;
}
