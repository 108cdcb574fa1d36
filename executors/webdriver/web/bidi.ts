// The socket of WebDriver BiDi.
import { EventEmitter } from "node:events";
import { unescape as decode } from "node:querystring";
import WebSocket from "ws";
import { BrowserError } from "../../web/browsing.js";

const CONNECT_MS = 20_000;

interface Message {
  id?: number;
  type?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: string;
  message?: string;
}

export class Bidi {
  /** Each event of the protocol by its name, and `lost`. */
  readonly events = new EventEmitter().setMaxListeners(0);
  lost = false;
  private readonly calls = new Map<number, (reply: Message) => void>();
  private sent = 0;

  private constructor(private readonly socket: WebSocket) {
    socket.on("message", (data) => this.receive(String(data)));
    socket.on("close", () => {
      this.lost = true;
      for (const answer of this.calls.values()) answer({ error: "the connection closed" });
      this.events.emit("lost");
    });
  }

  /** The credentials of `endpoint` go along only to the same host, and never from https to a plain socket. */
  static connect(address: string, endpoint: string): Promise<Bidi> {
    const { username, password, hostname, protocol } = new URL(endpoint);
    const url = new URL(address);
    const trusted = username && url.hostname === hostname && (protocol === "http:" || url.protocol === "wss:");
    const auth = trusted ? `${decode(username)}:${decode(password)}` : undefined;
    const socket = new WebSocket(url, {
      auth,
      handshakeTimeout: CONNECT_MS,
      perMessageDeflate: false,
      maxPayload: 2 ** 29,
    });
    return new Promise((resolve, reject) => socket.on("error", reject).once("open", () => resolve(new Bidi(socket))));
  }

  /** It has no time limit: a dialog or a script may hold an answer up, which is for the caller to know. */
  send<T>(method: string, params: object = {}): Promise<T> {
    if (this.lost) return Promise.reject(new BrowserError("the connection closed"));
    const id = ++this.sent;
    return new Promise((resolve, reject) => {
      this.calls.set(id, ({ error, message, result }) => {
        this.calls.delete(id);
        if (error) reject(new BrowserError(message ? `${error}: ${message}` : error));
        else resolve(result as T);
      });
      this.socket.send(JSON.stringify({ id, method, params }), () => {});
    });
  }

  close(): void {
    this.socket.terminate();
  }

  private receive(text: string): void {
    let message: Message;
    try {
      message = JSON.parse(text) ?? {};
    } catch {
      return;
    }
    if (typeof message.id === "number") this.calls.get(message.id)?.(message);
    else if (message.method?.includes(".")) this.events.emit(message.method, message.params);
  }
}
