// The menu bar belongs to the screen, and xa11y leaves it out of an app's tree. cua-driver runs a command of it only
// by bringing the app to the front for a moment, so the scout is offered just what a shortcut reaches.
import { z } from "zod";
import { addressOf, ask } from "../../cua.js";
import type { ScreenMenus } from "../system.js";

const SETTINGS =
  /^(settings|preferences|einstellungen|réglages|préférences|ajustes|impostazioni|instellingen|innstillinger|indstillinger|inställningar|設定|环境设置|设置)(…|\.{3})?$/i;

const snapshot = z.object({
  elements: z
    .array(
      z.object({
        element_index: z.number(),
        parent_index: z.number().nullish(),
        role: z.string(),
        label: z.string().default(""),
      }),
    )
    .default([]),
});

export const menus: ScreenMenus = {
  async commands(bridge, window) {
    const args = { ...addressOf(window), include_screenshot: false, timeout_ms: 8000 };
    const { elements } = await ask(bridge, "get_window_state", args, snapshot);
    // An index is higher than its parent's.
    const paths = new Map<number, string[]>();
    for (const { element_index: index, parent_index: parent, role, label } of elements) {
      const above = role === "AXMenuBarItem" ? [] : paths.get(parent ?? -1);
      if (above) paths.set(index, label && role !== "AXMenu" ? [...above, label] : above);
    }
    return [...new Set(paths.values())].filter((path) => path.length > 1);
  },

  shortcut: (path) => (path.length === 2 && SETTINGS.test(path[1] ?? "") ? "Meta+," : undefined),
};
