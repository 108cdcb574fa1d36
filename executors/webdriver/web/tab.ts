import type { NativeDialog } from "../../../src/core/observation.js";
import type { EventLog } from "../../web/browser/event-log.js";
import { TabState } from "../../web/browsing.js";
import { type DocumentLink, PageReader } from "../../web/documents.js";
import type { FrameAddress, Protocol } from "./protocol.js";

export class RemoteDocument implements DocumentLink {
  constructor(
    private readonly tab: Tab,
    readonly place: FrameAddress,
  ) {}

  evaluate(expression: string): Promise<unknown> {
    return this.tab.bound(this.tab.protocol.evaluate(this.place, expression), this.place.frames.length > 0);
  }

  async child(handle: string): Promise<RemoteDocument | undefined> {
    const { tab, place } = this;
    const frame = await tab.bound(tab.protocol.frameIn(place, handle), place.frames.length > 0);
    return frame ? new RemoteDocument(tab, { ...place, frames: [...place.frames, frame] }) : undefined;
  }
}

/** A tab that is reached by WebDriver. */
export class Tab extends TabState {
  readonly reader: PageReader;
  declare chooser?: { place: FrameAddress; handle: string; multiple: boolean };
  /** The status of the page that is on its way, or why none came. */
  reply: { status?: number; failure?: string } = {};
  /** The document that was there when last asked, where no event tells of the next. */
  documentId?: string;

  constructor(
    readonly id: string,
    readonly protocol: Protocol,
    private readonly log: EventLog,
    readonly opener?: Tab,
  ) {
    super();
    this.reader = new PageReader(new RemoteDocument(this, { tab: id, frames: [] }));
  }

  advance(loading: Tab["loading"]): void {
    this.loading = loading;
    this.advancedAt = Date.now();
    this.leavingSince = undefined;
    this.changes.emit("change");
  }

  /** Another document has taken the place of the last. */
  arrive(url: string): void {
    const { status, failure } = this.reply;
    if (!/^(about:\w*error|chrome-error:)/.test(url)) this.url = url;
    this.failure = status === undefined ? failure : undefined;
    this.reply = {};
    this.loads++;
    this.chooser = undefined;
    this.loadingFrames.clear();
    if (url !== "about:blank" || this.loads > 1) this.log.add({ type: "navigation", url: this.url, status });
    this.advance("parsing");
  }

  moveWithin(url: string): void {
    // An empty fragment leads nowhere: it is what a link that only looks like one leaves behind.
    if (url.replace(/#!?$/, "") !== this.url.replace(/#!?$/, "")) this.log.add({ type: "navigation", url });
    this.url = url;
  }

  showDialog(type: NativeDialog["type"], message: string, defaultText?: string): void {
    if (this.dialog) return;
    this.dialog = { type, message, buttons: type === "alert" ? ["OK"] : ["OK", "Cancel"], defaultText };
    this.log.add({ type: "dialog", dialog: type, message });
    this.changes.emit("change");
  }

  hideDialog(): void {
    this.dialog = undefined;
    this.advancedAt = Date.now();
    this.changes.emit("change");
  }
}
