import { type Box, centre, contains } from "../../../src/core/geometry.js";
import { inDoubt, lookUp, notDelivered, unsupported } from "../../shared/delivery.js";
import { flagsOf, IOS_TYPED_KEYS, XCUI_MODIFIERS, xcuiKey } from "../../shared/keys.js";
import type { Hands } from "../../shared/touch/device.js";
import { type ElementReference, idOf, ignoring, type W3cClient, W3cError } from "../../shared/w3c/client.js";
import { strokeActions, tapActions } from "../../shared/w3c/touch-actions.js";

/** Sends a command that changes something, and says whether a failure may have come after the change. */
export async function post(client: W3cClient, path: string, body: object = {}, timeoutMs?: number): Promise<void> {
  try {
    await client.send("POST", path, body, timeoutMs);
  } catch (error) {
    if (!(error instanceof W3cError)) throw error;
    throw (error.isRefusal ? notDelivered : inDoubt)(`WebDriverAgent: ${error.message}`);
  }
}

const GONE = ignoring("no such element", "stale element reference", "unknown command");

async function activeElement(client: W3cClient): Promise<string | undefined> {
  return idOf(await client.send<ElementReference>("GET", "/element/active").catch(GONE));
}

const rectOf = (client: W3cClient, id = "") => client.send<Box>("GET", `/element/${id}/rect`).catch(GONE);

/** Where the element that has the keyboard is. The tree does not mark it. */
export async function focusedBox(client: W3cClient): Promise<Box | undefined> {
  const id = await activeElement(client);
  return id ? rectOf(client, id) : undefined;
}

export function wdaHands(client: W3cClient): Hands {
  const type = (text: string) => post(client, "/wda/keys", { value: [text] }, 60_000 + 100 * text.length);
  return {
    seesFocus: true,

    tap(tap) {
      if (tap.holdMs || (tap.count ?? 1) > 1) return post(client, "/actions", tapActions(tap), 120_000);
      return post(client, "/wda/tap", { x: Math.round(tap.point.x), y: Math.round(tap.point.y) });
    },

    stroke: (stroke) => post(client, "/actions", strokeActions(stroke)),

    key({ key, modifiers }) {
      const typed = lookUp(IOS_TYPED_KEYS, key);
      if (typed && modifiers.length === 0) return type(typed);
      const name = typed ?? xcuiKey(key);
      // It looks a key's name up only where that stands alone, and would type the name itself.
      if (name.length > 1 && modifiers.length > 0)
        throw unsupported(`WebDriverAgent cannot hold a modifier with ${key}.`, "Use --driver idb.");
      const modifierFlags = flagsOf(XCUI_MODIFIERS, modifiers);
      // Element 0 is the app.
      return post(client, "/wda/element/0/keyboardInput", {
        keys: [modifierFlags ? { key: name, modifierFlags } : name],
      });
    },

    typist: async (text) => () => type(text),

    async erase(length) {
      const id = await activeElement(client);
      await (id ? post(client, `/element/${id}/clear`) : type("\b".repeat(length)));
    },

    async adjust(node, value) {
      const query = { using: "class name", value: "XCUIElementTypePickerWheel" };
      for (const wheel of (await client.send<ElementReference[]>("POST", "/elements", query)).map(idOf)) {
        const box = await rectOf(client, wheel);
        if (box && contains(box, centre(node.box))) return post(client, `/element/${wheel}/value`, { value: [value] });
      }
      throw notDelivered("WebDriverAgent did not find the picker wheel.");
    },

    answer: (answer, name) => post(client, `/alert/${answer}`, { name }),
  };
}
