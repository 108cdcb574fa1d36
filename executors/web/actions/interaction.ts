// One action, from the reading before its input to the facts after it.

import type { Delivery, PerformOptions, Settling } from "../../../src/core/executor.js";
import type { Point } from "../../../src/core/geometry.js";
import type { Observation, UiNode } from "../../../src/core/observation.js";
import { ignore } from "../browser/cdp.js";
import { type BrowsingContext, isInterruption, type TabState } from "../browsing.js";
import type { PageDocument } from "../documents.js";
import type { ActionEffects, Expectation, InputKind } from "../messages.js";
import { observe } from "../observe.js";
import type { InputDevice } from "./input-device.js";
import { settle } from "./settle.js";

export type Delivered = Extract<Delivery, { status: "delivered" | "unknown" }>;

export function unlessInterrupted<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (isInterruption(error) ? undefined : Promise.reject(error)));
}

/** The handles, and those of all that is inside the frames among them. */
function withFrameContent(handles: string[], screens: Observation[]): string[] {
  const all = new Set(handles);
  for (const { nodes } of all.size > 0 ? screens : []) {
    const inside = new Set<string | undefined>();
    const isInside = (node: UiNode) => inside.has(node.parent) || (node.role === "iframe" && all.has(node.handle));
    for (const node of nodes) if (isInside(node)) inside.add(node.handle);
    for (const handle of inside) if (handle) all.add(handle);
  }
  return [...all];
}

export class Interaction<V extends { context: BrowsingContext } = { context: BrowsingContext }> {
  /** Input has gone out, so whatever fails from here on, it must not be sent again. */
  sent = false;
  before: Observation;
  /** After a press: where, in its document, to take the pointer to see a change that hovering hides. */
  leaveTo?: Point;
  readonly input: InputDevice;
  private readonly mark: number;
  private readonly tabs: TabState[];
  private readonly since = Date.now();
  private kind: InputKind = "none";
  private watched: PageDocument[] = [];

  constructor(
    readonly app: V,
    readonly options: PerformOptions,
    inputOf: (interaction: Interaction<V>) => InputDevice,
  ) {
    this.before = options.seen;
    this.mark = app.context.log.next;
    this.tabs = [...app.context.tabs];
    this.input = inputOf(this);
  }

  get context(): V["context"] {
    return this.app.context;
  }

  get tab(): V["context"]["tab"] {
    return this.context.tab;
  }

  /** Starts to watch every document, and reads the page as the input will find it. */
  async expect(kind: InputKind, holder?: PageDocument, how: Pick<Expectation, "handle" | "unstyled"> = {}) {
    const { handle, unstyled } = how;
    const { tab } = this;
    if (!tab.canAnswer) return;
    const above = new Set<string>();
    for (let owner = holder?.owner; owner; owner = owner.document.owner) above.add(owner.document.id);
    this.kind = kind;
    this.watched = tab.reader.documents;
    const told = this.watched.map((document) => {
      const elsewhere = holder ? document.id !== holder.id : document.owner !== undefined;
      const aim = elsewhere ? { elsewhere, above: above.has(document.id) } : { handle };
      const expected: Expectation = { kind, ...aim, unstyled, messages: this.options.requests?.messages };
      return unlessInterrupted(document.call("core", "expect", expected));
    });
    await Promise.all(told);
    this.before = await observe(this.context);
  }

  /** Goes on with the watch of an action that a dialog has held up. */
  resume(): void {
    this.watched = this.tab.reader.documents;
  }

  /** Says whether the page has taken the input and can take more. It cannot while a dialog is open. */
  async send(...commands: Promise<unknown>[]): Promise<boolean> {
    this.sent = true;
    return (await unlessInterrupted(this.tab.bound(Promise.all(commands)))) !== undefined;
  }

  settle(proved?: boolean): Promise<string | undefined> {
    const { since, mark, tabs } = this;
    return settle(this.context, { ...this.options, since, mark, tabs, proved });
  }

  /** The facts of an action that needed no input. */
  unsent(facts: Partial<Delivered>): Delivered {
    return { status: "delivered", settling: { after: this.options.seen, ambient: [] }, ...facts };
  }

  private async conclusions(): Promise<{ told: ActionEffects[]; whole: boolean }> {
    const { tab } = this;
    if (!tab.canAnswer) return { told: [], whole: false };
    const { documents } = tab.reader;
    const told = await Promise.all(documents.map((each) => each.call<ActionEffects>("core", "conclude").catch(ignore)));
    const whole = this.watched.length > 0 && this.watched.every(({ id }) => documents.some((each) => each.id === id));
    return { told: told.filter((each) => each !== undefined), whole: whole && !told.includes(undefined) };
  }

  /** With `proved`, the action is known to have done its work. */
  async finish(proved?: boolean): Promise<Delivery> {
    const unsettled = await this.settle(proved);
    const { context } = this;
    context.expectedTabs = 0;
    const after = await observe(context);
    const { told, whole } = await this.conclusions();
    for (const { title, url } of context.tabs.filter((tab) => tab.opener && !this.tabs.includes(tab))) {
      context.log.add({ type: "window", change: "opened", title, url });
    }
    for (const what of new Set(told.flatMap(({ handoffs }) => handoffs))) context.log.add({ type: "handoff", what });
    for (const { url, held } of told.flatMap(({ messages }) => messages)) {
      if (held) context.log.add({ type: "held", method: "WebSocket", url, why: held, resource: "websocket" });
      else this.options.requests?.onMessage(url);
    }
    const events = context.log.since(this.mark).map(({ at, ...event }) => event);
    const first = (key: "repainted" | "doubt" | "notice" | "missed") => told.find((each) => each[key])?.[key];
    if (first("missed")) {
      const detail = `${first("missed")} moved in front of it, so the press was held back`;
      return { status: "intercepted", detail, hint: "Try again once the page holds still.", events };
    }
    if (told.some(({ clickLost }) => clickLost)) {
      const detail = "the page moved it from under the pointer between down and up, so it got no click";
      const hint = "A person's click is lost in the same way. A second press may reach it where it is now.";
      return { status: "not_delivered", detail, hint, events };
    }
    this.leaveTo = told.find((each) => each.leaveTo)?.leaveTo;
    const before = told[0]?.ambientTitle ? { ...this.before, title: after.title } : this.before;
    const ambient = withFrameContent(
      told.flatMap((each) => each.ambient),
      [before, after],
    );
    const settling: Settling = {
      before,
      after,
      ambient,
      unsettled,
      repainted: first("repainted"),
      doubt: first("doubt"),
    };
    if (whole && this.kind !== "none" && !proved && !told.some(({ arrived }) => arrived)) {
      return { status: "unknown", detail: "the page did not see the input", events, settling };
    }
    return { status: "delivered", detail: first("notice"), events, settling };
  }
}

export const wasSent = (delivery: Delivery): delivery is Delivered =>
  delivery.status === "delivered" || delivery.status === "unknown";

/** Ends an action that is known to have done its work, with what is known of it. */
export async function finishWith(interaction: Interaction, facts: Partial<Delivered>): Promise<Delivery> {
  const delivery = await interaction.finish(true);
  return wasSent(delivery) ? { ...delivery, ...facts } : delivery;
}

/** The facts of `handle`'s work, also where the page stops answering in the middle of it. */
export async function runInteraction(interaction: Interaction, handle: () => Promise<Delivery>): Promise<Delivery> {
  try {
    return await handle();
  } catch (error) {
    if (!isInterruption(error)) throw error;
    if (interaction.sent) return interaction.finish();
    const detail = "the page changed or stopped answering before anything was sent";
    return { status: "not_delivered", detail, hint: "Take a new snapshot, then try again." };
  }
}
