// Notices whatever could make the document read differently, so that an unchanged one need not be read again.
import { parentOf } from "../dom/flat-tree.js";
import { shared } from "../dom/shared.js";
import { onSwitch } from "./cause.js";
import { listen, native, patch, spy } from "./patch.js";

/** A mutation, or what has no record: a field's value or a style sheet set by script. */
export type DomChange = MutationRecord | { type: "value" | "sheet"; target: Node };

/** What has changed since the last reading. */
export interface DirtyState {
  any: boolean;
  /** The pointer has moved, which style rules may answer. */
  pointed: boolean;
  /** Nothing from the last reading can be trusted. */
  everywhere: boolean;
  /** Nodes whose whole subtree may look different, and nodes that hold a change. */
  restyled: WeakSet<Node>;
  holding: WeakSet<Node>;
}

const clean = (): DirtyState => ({
  any: false,
  pointed: false,
  everywhere: false,
  restyled: new WeakSet(),
  holding: new WeakSet(),
});

let dirty = clean();
let report = (_change: DomChange): void => {};
const watched = new WeakSet<Node>();
let watchedSince: number | undefined;
const observer = new MutationObserver((records) => records.forEach(note));

export function markDirty(node: Node): void {
  dirty.any = true;
  markHolders(node);
}

function markHolders(node: Node): void {
  for (let at: Node | undefined = node; at && !dirty.holding.has(at); at = parentOf(at)) dirty.holding.add(at);
}

export function markAllDirty(): void {
  dirty.any = dirty.everywhere = true;
}

function note(change: DomChange): void {
  // chromedriver writes this attribute each time that it enters a frame.
  if (change.type === "attributes" && change.attributeName === "cd_frame_id_") return;
  markDirty(change.target);
  if (change.type === "attributes") dirty.restyled.add(change.target);
  if (change.target instanceof HTMLStyleElement || change.target.parentNode instanceof HTMLStyleElement) markAllDirty();
  report(change);
}

function noteSheet(): void {
  markAllDirty();
  report({ type: "sheet", target: document });
}

export const flushChanges = (): void => observer.takeRecords().forEach(note);

export function onChange(callback: typeof report): void {
  report = callback;
}

export function isDirty(): boolean {
  flushChanges();
  return dirty.any;
}

/** Whether the pointer has moved since this was last asked. */
export function takePointing(): boolean {
  const { pointed } = dirty;
  dirty.pointed = false;
  return pointed;
}

export function takeDirty(): DirtyState {
  flushChanges();
  const taken = dirty;
  dirty = clean();
  return taken;
}

const SIGNS =
  "input change reset scroll focusin focusout pointerover pointerout pointerup toggle load error slotchange " +
  "transitionend transitioncancel animationstart animationend";

/** Transitions of these change no box and hide nothing. */
export const TINTS = /color$|shadow$|^(fill|stroke|outline|filter|background|text-decoration)/;

function noteEvent(event: Event): void {
  const [target] = event.composedPath();
  if (target instanceof HTMLLinkElement) markAllDirty();
  const node = target instanceof Node ? target : document;
  if (/^pointero/.test(event.type)) {
    dirty.pointed = true;
    markHolders(node);
  } else if (!(event instanceof TransitionEvent && TINTS.test(event.propertyName))) markDirty(node);
}

/** May be called again: `document.open()` drops every listener. */
export function watchRoot(root: Document | ShadowRoot): void {
  if (root === document || !watched.has(root)) listen(root, SIGNS, noteEvent);
  if (watched.has(root)) return;
  watched.add(root);
  watchedSince ??= native.now();
  observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
}

/** For how long the document's changes have been noticed, in ms. */
export function watchedFor(): number {
  watchRoot(document);
  return native.now() - (watchedSince ?? 0);
}

function watchValues(prototype: Element, names: string): void {
  for (const name of names.split(" ")) {
    patch(prototype, name, (proceed, target) => {
      const before = Reflect.get(target, name);
      proceed();
      if (Reflect.get(target, name) !== before) note({ type: "value", target });
    });
  }
}

export function watchChanges(): void {
  onSwitch(flushChanges);
  // The parser's own additions are of no interest, and watching them slows a long page.
  listen(document, "readystatechange", () => watchRoot(document));
  listen(window, "resize hashchange", markAllDirty);
  listen(document.fonts, "loadingdone", markAllDirty);
  patch(Element.prototype, "attachShadow", (proceed, host) => {
    const root = proceed() as ShadowRoot;
    if (root.mode === "closed") shared.closedRoots.set(host, root);
    watchRoot(root);
    markDirty(host);
    return root;
  });
  watchValues(HTMLInputElement.prototype, "value checked indeterminate valueAsNumber");
  watchValues(HTMLTextAreaElement.prototype, "value");
  watchValues(HTMLSelectElement.prototype, "value selectedIndex");
  watchValues(HTMLOptionElement.prototype, "selected");
  spy(HTMLInputElement.prototype, "setCustomValidity setRangeText stepUp stepDown", markDirty);
  spy(CSSStyleSheet.prototype, "insertRule deleteRule replace replaceSync", noteSheet);
  spy(StyleSheet.prototype, "disabled", noteSheet);
  spy(Document.prototype, "adoptedStyleSheets", noteSheet);
  spy(ShadowRoot.prototype, "adoptedStyleSheets", noteSheet);
}
