// Knows which elements the app listens on: directly, through a framework, or by a jQuery selector.
import { shared } from "./shared.js";

export const PRESSES = [
  "click",
  "mousedown",
  "pointerdown",
  "mouseup",
  "pointerup",
  "dblclick",
  "contextmenu",
  "touchstart",
];
/** Properties that hold a handler: the DOM's own (React sets one too), then Svelte's and Solid's. */
const PROPERTIES = ["onclick", "onmousedown", "onpointerdown", "ondblclick", "__click", "$$click"];

const { listeners } = shared;

export function listensTo(target: EventTarget, type: string): boolean {
  return Boolean(listeners.get(target)?.get(type)?.size || Reflect.get(target, `on${type}`));
}

interface JQuery {
  _data?(target: EventTarget, key: "events"): Record<string, { selector?: string }[]> | undefined;
}

function jQueryHandlers(target: EventTarget): { selector?: string }[] {
  const events = (Reflect.get(window, "jQuery") as JQuery | undefined)?._data?.(target, "events");
  return events ? PRESSES.flatMap((type) => events[type] ?? []) : [];
}

/** Selectors of the descendants for which jQuery listens on this target. */
export function delegatedSelectors(target: EventTarget): string[] {
  if (!listeners.has(target)) return [];
  return jQueryHandlers(target).flatMap(({ selector }) => (selector && isSelector(selector) ? [selector] : []));
}

const validity = new Map<string, boolean>();

/** jQuery has selectors of its own, which the browser refuses. */
function isSelector(selector: string): boolean {
  if (!validity.has(selector)) validity.set(selector, CSS.supports(`selector(:not(${selector}))`));
  return validity.get(selector) === true;
}

/** A framework listens for everything on its root and on each portal's container, which says nothing of that element. */
export const isEventRoot = (element: Element): boolean =>
  ["dblclick", "submit", "wheel"].every((type) => listensTo(element, type));

let reactProps: string | undefined;

/** React listens at its root, and keeps each handler among the element's props. */
export function listensForDoublePress(element: Element): boolean {
  if (listensTo(element, "dblclick")) return !isEventRoot(element);
  if (element.childElementCount === 0)
    reactProps ??= Object.keys(element).find((key) => key.startsWith("__reactProps$"));
  return reactProps !== undefined && Boolean(Reflect.get(element, reactProps)?.onDoubleClick);
}

/** Whether the app listens for presses on this very element. */
export function listensForPress(element: Element): boolean {
  const types = listeners.get(element);
  if (types && PRESSES.some((type) => types.get(type)?.size)) {
    const handlers = jQueryHandlers(element);
    return handlers.length === 0 || handlers.some(({ selector }) => !selector);
  }
  return PROPERTIES.some((name) => Reflect.get(element, name)) || listensForDoublePress(element);
}

const KEY_EVENTS = ["keydown", "keypress", "keyup", "beforeinput"];
/** React keeps an element's handlers among its props, and Svelte and Solid as properties of its own. */
const KEY_HANDLER = /^(on|__|\$\$)(key|beforeinput)/i;

/** Whether the app listens for keys on a field, or on the element that wraps it. */
export function listensForKeys(field: Element): boolean {
  return [field, field.parentElement ?? field].some((element) => {
    const own = Object.entries(element).flatMap(([name, value]) =>
      name.startsWith("__reactProps") ? Object.keys(value) : name,
    );
    return own.some((name) => KEY_HANDLER.test(name)) || KEY_EVENTS.some((type) => listensTo(element, type));
  });
}
