// Notes the listeners that the app adds and removes.

import { PRESSES } from "../dom/listeners.js";
import { shared } from "../dom/shared.js";
import { markAllDirty } from "./changes.js";
import { spy } from "./patch.js";

const KNOWN = new Set([
  ...PRESSES,
  "touchend",
  "wheel",
  "keydown",
  "keyup",
  "keypress",
  "beforeinput",
  "input",
  "change",
  "submit",
]);

export function watchListeners(): void {
  const { listeners } = shared;
  spy(EventTarget.prototype, "addEventListener", (self, [type, listener]) => {
    if (typeof type !== "string" || !KNOWN.has(type) || !listener) return;
    const target = self ?? window;
    const types = listeners.get(target) ?? new Map<string, Set<unknown>>();
    listeners.set(target, types.set(type, (types.get(type) ?? new Set()).add(listener)));
    if (target instanceof Element && target.isConnected) markAllDirty();
  });
  spy(EventTarget.prototype, "removeEventListener", (self, [type, listener]) => {
    listeners
      .get(self ?? window)
      ?.get(String(type))
      ?.delete(listener);
  });
}
