// The Chrome DevTools Protocol, with the types that Playwright publishes for it.
import { EventEmitter } from "node:events";
import pTimeout from "p-timeout";
import type { CDPSession } from "playwright-core";
import { BrowserError } from "../browsing.js";

/** Carries whole messages to and from a browser. */
export interface Transport {
  send(message: string): void;
  /** `onClose` is called once, with what is known of the reason. */
  start(onMessage: (message: string) => void, onClose: (reason: string) => void): void;
  /** Ends the browser too, where it is ours. */
  close(): Promise<void>;
}

export type CdpSession = Pick<CDPSession, "send" | "on" | "off"> & { readonly id?: string };

export class CdpError extends BrowserError {}

interface CdpMessage {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: { sessionId?: string };
  result?: unknown;
  error?: { message: string };
}

interface PendingCall {
  sessionId?: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** For a command whose failure only means that its target has gone. */
export const ignore = (): undefined => undefined;

export class CdpConnection {
  readonly root: CdpSession;
  /** Why the browser is gone, once it is. */
  lost?: string;
  readonly onLost = new Set<() => void>();
  private readonly sessions = new Map<string | undefined, EventEmitter>();
  private readonly calls = new Map<number, PendingCall>();
  private sent = 0;

  constructor(private readonly transport: Transport) {
    this.root = this.session();
    transport.start(
      (text) => this.receive(JSON.parse(text)),
      (reason) => {
        this.lost = reason;
        for (const notify of this.onLost) notify();
        this.abandon(() => true);
      },
    );
  }

  session(id?: string): CdpSession {
    const send = (method: string, params?: object) =>
      new Promise((resolve, reject) => {
        if (this.lost || !this.sessions.has(id)) return reject(new CdpError("The target has closed."));
        this.calls.set(++this.sent, { sessionId: id, resolve, reject });
        this.transport.send(JSON.stringify({ id: this.sent, sessionId: id, method, params }));
      });
    const emitter = Object.assign(new EventEmitter().setMaxListeners(0), { id, send });
    this.sessions.set(id, emitter);
    return emitter as unknown as CdpSession;
  }

  private receive({ id, sessionId, method, params, result, error }: CdpMessage): void {
    if (id !== undefined) {
      const call = this.calls.get(id);
      this.calls.delete(id);
      if (error) call?.reject(new CdpError(error.message));
      else call?.resolve(result);
    } else if (method) {
      this.sessions.get(sessionId)?.emit(method, params);
      if (method === "Target.detachedFromTarget" && params?.sessionId) {
        this.sessions.delete(params.sessionId);
        this.abandon((call) => call.sessionId === params.sessionId);
      }
    }
  }

  private abandon(test: (call: PendingCall) => boolean): void {
    for (const [id, call] of this.calls) {
      if (!test(call)) continue;
      this.calls.delete(id);
      call.reject(new CdpError("The target has closed."));
    }
  }
}

/** The promise's value, or undefined if it takes longer than `ms`. */
export const within = <T>(ms: number, promise: Promise<T>): Promise<T | undefined> =>
  pTimeout(promise, { milliseconds: Math.max(ms, 1), fallback: ignore });
