import { centre, contains } from "../../../src/core/geometry.js";
import { lookUp, notDelivered, unsupported } from "../../shared/delivery.js";
import { flagsOf, IOS_TYPED_KEYS, XCUI_MODIFIERS, xcuiKey } from "../../shared/keys.js";
import type { TouchInput } from "../../shared/touch/device.js";
import type { W3cClient } from "../../shared/w3c/client.js";
import { DriverCommands, idOf } from "../../shared/w3c/commands.js";
import { strokeActions, tapActions } from "../../shared/w3c/touch-actions.js";
import { isBefore, type WdaStatus } from "./status.js";

/** Before this version, a named key with a modifier was typed as its name. */
const NAMED_CHORDS = "16.12.3";

export const wdaCommands = (client: W3cClient) =>
  new DriverCommands(client, ({ message }) => `WebDriverAgent: ${message}`);

export function wdaInput(wda: DriverCommands, status: WdaStatus): TouchInput {
  const type = (text: string) => wda.post("/wda/keys", { value: [text] }, 60_000 + 100 * text.length);
  return {
    reportsFocus: true,

    tap(tap) {
      if (tap.holdMs || (tap.count ?? 1) > 1) return wda.post("/actions", tapActions(tap), 120_000);
      return wda.post("/wda/tap", { x: Math.round(tap.point.x), y: Math.round(tap.point.y) });
    },

    stroke: (stroke) => wda.post("/actions", strokeActions(stroke)),

    key({ key, modifiers }) {
      const typed = lookUp(IOS_TYPED_KEYS, key);
      if (typed && modifiers.length === 0) return type(typed);
      // On an iPhone, XCTest accepts a hardware key and does nothing with it.
      if (status.device !== "ipad") {
        const keys = Object.keys(IOS_TYPED_KEYS).join(", ");
        throw unsupported(`On an iPhone, WebDriverAgent can press only text and ${keys}.`, "Use --driver idb.");
      }
      const name = typed ?? xcuiKey(key);
      if (name.length > 1 && modifiers.length > 0 && isBefore(status, NAMED_CHORDS))
        throw unsupported(`This WebDriverAgent cannot hold a modifier with ${key}.`, `Use ${NAMED_CHORDS} or later.`);
      const modifierFlags = flagsOf(XCUI_MODIFIERS, modifiers);
      // Element 0 is the app.
      return wda.post("/wda/element/0/keyboardInput", {
        keys: [modifierFlags ? { key: name, modifierFlags } : name],
      });
    },

    prepareText: async (text) => () => type(text),

    erase: (length) => wda.clearField(() => type("\b".repeat(length))),

    async adjust(node, value) {
      const query = { using: "class name", value: "XCUIElementTypePickerWheel" };
      for (const wheel of (await wda.client.send<Record<string, string>[]>("POST", "/elements", query)).map(idOf)) {
        const box = await wda.boxOf(wheel);
        if (box && contains(box, centre(node.box))) return wda.post(`/element/${wheel}/value`, { value: [value] });
      }
      throw notDelivered("WebDriverAgent did not find the picker wheel.");
    },

    answer: (answer, name) => wda.post(`/alert/${answer}`, { name }),
  };
}
