// Sees the input arrive, ahead of the app, and keeps a press from landing on the wrong element.

import { area, contains } from "../../../../src/core/geometry.js";
import { quote } from "../../../../src/core/text.js";
import { keepsMoving, takesPressFor } from "../actions/aim.js";
import { describe } from "../actions/describe.js";
import { rectOf } from "../dom/boxes.js";
import { closest, elementAt, focusedElement, parentOf } from "../dom/flat-tree.js";
import { listensForPress, listensTo } from "../dom/listeners.js";
import { isEditingHost, roleOf } from "../dom/role.js";
import { matches } from "../dom/unshadowed.js";
import { isControl } from "../tree/clickable.js";
import { isTextField } from "../tree/facts.js";
import { type Cause, causeNow, enter, startWork } from "../watch/cause.js";
import { flushChanges } from "../watch/changes.js";
import { listen, patch, spy } from "../watch/patch.js";
import { noteBeforePress } from "./hover-preview.js";
import { finishStyling } from "./styles.js";
import { type ActionWatch, openWatch } from "./watch.js";

const PRESS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu";
const OTHER_INPUT = "keydown keypress keyup beforeinput wheel touchstart touchmove touchend dragstart dragover drop";
const POINTING = "pointerover pointerout pointermove mouseover mouseout mousemove";
/** A listener this many elements above the input is taken to be meant for it. */
const NEAR = 4;
const TAP_MS = 400;
const DOWNLOAD_MS = [100, 1000];

/** The press whose default action, moving the focus, may be running. */
let down: { event: Event; cause: Cause; running: Set<Animation>; held?: Element } | undefined;
let tapped: (() => void) | undefined;

/** A framework listens for everything at the root of its app. */
const isAppRoot = (element: Element): boolean =>
  element === document.body ||
  element === document.documentElement ||
  (listensTo(element, "wheel") && listensTo(element, "submit"));

function noteListeners({ scope }: ActionWatch, type: string, from: Element | undefined): void {
  scope.handled ||= listensTo(window, type) || listensTo(document, type);
  let distance = 0;
  for (let at = from; at; at = parentOf(at), distance++) {
    if (!listensTo(at, type) && !(type === "click" && listensForPress(at))) continue;
    scope.handled = true;
    scope.handledNearby ||= distance < NEAR && !isAppRoot(at);
  }
}

function checkLanding(watch: ActionWatch, hit: Element | undefined): void {
  const { target, expected } = watch;
  if (watch.arrived || expected.kind !== "press") return;
  if (!expected.above && (!target || (hit && takesPressFor(hit, target)))) return;
  watch.missed = hit ? describe(hit) : "something else";
}

/**
 * An element may leave the pointer before the release: it keeps moving, or a field above it shrinks as it loses the
 * focus. The click would go to what is around it. One that has answered the button going down needs no click.
 */
function checkRelease(watch: ActionWatch, event: MouseEvent, hit: Element | undefined): void {
  const { target, attribution, scope } = watch;
  if (!target || (hit && takesPressFor(hit, target))) return;
  const unanswered = attribution.own.count === 0;
  if (keepsMoving(target)) {
    watch.slipped ||= unanswered;
    if (unanswered) scope.unseen = "it moved from under the pointer before the release";
    return;
  }
  const box = rectOf(target);
  const moved = area(box) > 0 && watch.pressedAt && (box.x !== watch.pressedAt.x || box.y !== watch.pressedAt.y);
  if (!moved || contains(box, { x: event.clientX, y: event.clientY }) || isEditingHost(target) || isTextField(target))
    return;
  watch.slipped = watch.clickLost = unanswered || !watch.hasEffect();
}

function onInput(event: Event): void {
  const watch = openWatch();
  if (!event.isTrusted || !watch) return;
  const { type } = event;
  const hit = event instanceof MouseEvent ? elementAt(event.clientX, event.clientY) : undefined;
  if (type === "pointerdown") checkLanding(watch, hit);
  if (type === "pointerup") checkRelease(watch, event as MouseEvent, hit);
  if (watch.missed || (watch.slipped && type.endsWith("click"))) {
    if (PRESS.includes(type)) event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  watch.begin();
  watch.arrived = true;
  const cause = { scope: watch.scope, depth: 0 };
  enter(cause);
  noteListeners(watch, type, hit ?? (type.startsWith("touch") ? watch.pressed : focusedElement()));
  if (type === "pointerdown") {
    watch.pressed = hit;
    watch.pressedAt = watch.target && rectOf(watch.target);
    noteBeforePress();
  }
  if (type === "mousedown") down = { event, cause, running: new Set(document.getAnimations()) };
  if (type === "dblclick" && hit)
    watch.selects = !closest(hit, (at) => isControl(at, roleOf(at)) && !matches(at, "input, textarea"));
  // Firefox ends `:active` only between the release and the click. By a field's click its state has changed already.
  const released = type === "click" && down?.held?.matches(":not(:active, input[type=checkbox], input[type=radio])");
  if ((type === "mouseup" || released) && down && watch.attribution.own.count === 0) {
    finishStyling(down.running);
    watch.styles?.refocus();
    down.held = hit?.matches(":active") ? hit : undefined;
  }
  // The browser may take a while to decide that a touch was a tap.
  if (type === "touchend" && watch.expected.kind === "press") tapped = startWork("timer", "a tap", { delay: TAP_MS });
  if (type !== "click") return;
  tapped?.();
  awaitDownload(hit?.closest("a") ?? undefined);
}

function onPointing(event: Event): void {
  const watch = openWatch();
  if (!event.isTrusted) return;
  const kind = watch?.expected.kind;
  if (kind === "hover" || (kind === "gesture" && (event as MouseEvent).buttons > 0)) onInput(event);
  // Before a watch too: what answers the pointer's approach must not seem to change by itself.
  else enter({ scope: watch?.scope, depth: 0, styling: true });
}

/** Only the focus that the browser moves after a press is styling. A script that moves it goes on with its own work. */
function onFocus(): void {
  if (down?.event.eventPhase === Event.NONE && causeNow() === down.cause) enter({ ...down.cause, styling: true });
}

/** The browser changes these by itself, with no mutation. */
function onNativeChange(event: Event): void {
  if (event.type === "change") onFocus();
  const [target] = event.composedPath();
  flushChanges();
  if (target instanceof Node) openWatch()?.attribution.add({ type: "value", target });
}

function onInvalid({ target }: Event): void {
  const watch = openWatch();
  if (watch?.attribution.sourceOf() !== "own" || checking) return;
  watch.notice ??= `the browser refused the form: ${quote((target as HTMLInputElement).validationMessage)}`;
}

let checking = false;

function onScroll({ target }: Event): void {
  const watch = openWatch();
  if (!watch || watch.attribution.begunAt === undefined || watch.drifting.has(target as Node)) return;
  watch.scrolled = true;
  watch.noteChange();
}

const onAddress = (): void => openWatch()?.noteChange();

/** A frame that moves an element from under the pointer tells of that first. What an animation's end does is no styling. */
function onAnimationEnd(): void {
  const { scope, styling } = causeNow();
  if (styling) enter({ scope, depth: 0, assumed: true });
}

const onTick = (): void => enter({ depth: 0 });

/** The browser takes a moment to start a download, and tells the page nothing. */
function awaitDownload(link: Element | undefined): void {
  if (!link?.matches("a[download]")) return;
  for (const delay of DOWNLOAD_MS) startWork("timer", "a download", { delay });
}

/** May be called again: `document.open()` drops every listener. */
export function listenForInput(): void {
  listen(window, PRESS, onInput, false);
  listen(window, OTHER_INPUT, onInput);
  listen(window, POINTING, onPointing);
  listen(window, "blur focus", onFocus);
  listen(window, "input change reset beforetoggle", onNativeChange);
  listen(window, "invalid", onInvalid);
  listen(window, "scroll", onScroll);
  listen(window, "hashchange popstate", onAddress);
  listen(window, "timeupdate animationiteration", onTick);
  listen(window, "transitionend animationend", onAnimationEnd);
}

export function watchInput(): void {
  listenForInput();
  spy(HTMLElement.prototype, "click", awaitDownload);
  spy(Element.prototype, "animate", (element) => {
    const attribution = openWatch()?.attribution;
    attribution?.[attribution.sourceOf()].restyled.add(element);
  });
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    // A script that only asks whether a field is valid shows nothing to the user.
    patch(prototype, "checkValidity", (proceed) => {
      checking = true;
      const valid = proceed();
      checking = false;
      return valid;
    });
  }
  spy(Element.prototype, "scrollTop scrollLeft scroll scrollTo scrollBy", (scroller) => {
    const watch = openWatch();
    if (watch && causeNow().loop && watch.attribution.sourceOf() === "other") watch.drifting.add(scroller);
  });
}
