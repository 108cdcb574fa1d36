// A browser by the commands that every W3C driver has. They go one at a time, to the window and frame last chosen.
import { ProofwalkError } from "../../../src/core/errors.js";
import { type Box, boxOf, intersect, roundOut, type Size, scaleBox } from "../../../src/core/geometry.js";
import { pixelsOf } from "../../shared/touch/picture.js";
import { ELEMENT_KEY, type Method, type W3cClient, W3cError } from "../../shared/w3c/client.js";
import type { ScreenshotArea } from "../../web/browser/capture.js";
import { BrowserError } from "../../web/browsing.js";
import { type Cookie, elementExpression, type FrameAddress, type Protocol } from "./protocol.js";

/** A picture may be this many points larger than the viewport, for a scroll bar. */
const SCROLL_BAR = 24;
const FITTINGS = 3;
const SESSION_GONE = /^(unreachable|invalid session id)$/;

const top = (tab: string): FrameAddress => ({ tab, frames: [] });

export class Classic implements Protocol {
  /** Why the session is gone, once it is. */
  lost?: string;
  /** Hears of a dialog, which shows only by a command that it holds up. */
  onDialog?: (tab: string, message: string) => void;
  private queue: Promise<unknown> = Promise.resolve();
  private at?: FrameAddress;

  constructor(private readonly client: W3cClient) {}

  /** Throws the driver's own error. */
  raw<T>(place: FrameAddress | undefined, method: Method, path: string, body?: unknown): Promise<T> {
    const turn = this.queue.then(async () => {
      if (place) await this.goTo(place);
      if (method !== "GET" && /^\/(url|refresh|back|forward|window|frame)/.test(path)) this.at = undefined;
      return this.client.send<T>(method, path, body);
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  async send<T>(place: FrameAddress | undefined, method: Method, path: string, body?: unknown): Promise<T> {
    try {
      return await this.raw<T>(place, method, path, body);
    } catch (error) {
      if (!(error instanceof W3cError)) throw error;
      if (SESSION_GONE.test(error.code)) this.lost ??= error.message;
      if (error.code === "unexpected alert open" && place) await this.lookForDialog(place.tab);
      throw new BrowserError(error.message);
    }
  }

  async lookForDialog(tab: string): Promise<boolean> {
    const message = await this.raw<string | null>(undefined, "GET", "/alert/text").catch(() => undefined);
    if (message !== undefined) this.onDialog?.(tab, message ?? "");
    return message !== undefined;
  }

  private async goTo(place: FrameAddress): Promise<void> {
    const { at, client } = this;
    if (at?.tab === place.tab && at.frames.join() === place.frames.join()) return;
    this.at = undefined;
    // In WebKit, choosing a window takes the focus out of its frames, so keys would miss a field in one.
    if (at?.tab === place.tab) await client.send("POST", "/frame", { id: null });
    else await client.send("POST", "/window", { handle: place.tab });
    for (const id of place.frames) await client.send("POST", "/frame", { id: { [ELEMENT_KEY]: id } });
    this.at = place;
  }

  /** A script that a dialog or the next page cuts short gives null, so its own value comes in a list. */
  async evaluate(place: FrameAddress, expression: string): Promise<unknown> {
    const isProgram = /;\s*$/.test(expression);
    const script = isProgram ? `${expression}\nreturn [];` : `return (async () => [await (${expression})])();`;
    const answer = await this.send(place, "POST", "/execute/sync", { script, args: [] });
    if (Array.isArray(answer)) return answer[0];
    await this.lookForDialog(place.tab);
    throw new BrowserError("The script was cut short.");
  }

  async frameIn(place: FrameAddress, handle: string): Promise<string | undefined> {
    return ((await this.evaluate(place, elementExpression(handle))) as Record<string, string> | null)?.[ELEMENT_KEY];
  }

  async setFiles(place: FrameAddress, handle: string, files: string[]): Promise<unknown> {
    const id = await this.frameIn(place, handle);
    return this.send(place, "POST", `/element/${id}/value`, { text: files.join("\n") });
  }

  input = (tab: string, actions: unknown[]) => this.send(top(tab), "POST", "/actions", { actions });
  release = (tab: string) => this.send(top(tab), "DELETE", "/actions");
  navigate = (tab: string, url: string) => this.send(top(tab), "POST", "/url", { url });
  reload = (tab: string) => this.send(top(tab), "POST", "/refresh");
  travel = (tab: string, delta: number) => this.send(top(tab), "POST", delta < 0 ? "/back" : "/forward");
  activate = (tab: string) => this.send(top(tab), "GET", "/window");
  close = (tab: string) => this.send(top(tab), "DELETE", "/window");
  cookies = (tab: string) => this.send<Cookie[]>(top(tab), "GET", "/cookie");
  deleteCookie = (tab: string, { name }: Cookie) =>
    this.send(top(tab), "DELETE", `/cookie/${encodeURIComponent(name)}`);

  setCookie(tab: string, _url: string, { domain, ...cookie }: Cookie): Promise<unknown> {
    return this.send(top(tab), "POST", "/cookie", {
      cookie: { ...cookie, ...(domain?.startsWith(".") && { domain }) },
    });
  }

  async answer(_tab: string, accept: boolean, text?: string): Promise<unknown> {
    if (accept && text !== undefined) await this.send(undefined, "POST", "/alert/text", { text });
    return this.send(undefined, "POST", accept ? "/alert/accept" : "/alert/dismiss");
  }

  async picture(tab: string, { box, viewport, scale }: ScreenshotArea): Promise<Buffer> {
    const png = Buffer.from(await this.send<string>(top(tab), "GET", "/screenshot"), "base64");
    const pixels = pixelsOf(png);
    const spare = [pixels.width / scale - viewport.width, pixels.height / scale - viewport.height];
    const part = intersect(roundOut(scaleBox(box, scale)), boxOf(pixels));
    if (!part || spare.some((points) => points < -1 || points > SCROLL_BAR)) {
      throw new ProofwalkError(
        "The driver's screenshot is not of the page's viewport, so nothing can be measured in it. On a phone, set the driver to leave out the browser's bars.",
      );
    }
    if (part.width === pixels.width && part.height === pixels.height) return png;
    const { default: sharp } = await import("sharp");
    return sharp(png).extract({ left: part.x, top: part.y, width: part.width, height: part.height }).png().toBuffer();
  }

  /** Only the window can be sized, so it is fitted around the viewport. */
  async resize(tab: string, { width, height }: Size): Promise<void> {
    for (let fitting = 0; fitting < FITTINGS; fitting++) {
      const [across, down] = (await this.evaluate(top(tab), "[innerWidth, innerHeight]")) as [number, number];
      if (across === width && down === height) return;
      const outer = await this.send<Box>(top(tab), "GET", "/window/rect");
      await this.send(top(tab), "POST", "/window/rect", {
        width: outer.width + width - across,
        height: outer.height + height - down,
      });
      await this.evaluate(top(tab), "new Promise((done) => setTimeout(done, 100))");
    }
  }
}
