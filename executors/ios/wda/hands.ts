import { type Box, centre, contains } from "../../../src/core/geometry.js";
import type { Hands } from "../../shared/touch/device.js";
import { inDoubt, notDelivered, pick, unsupported } from "../../shared/touch/undelivered.js";
import { ELEMENT_KEY, ignoring, type W3cClient, W3cError } from "../../shared/w3c/client.js";
import { strokeActions, tapActions } from "../../shared/w3c/touch-actions.js";

/** Keys that the on-screen keyboard has, as the characters that stand for them. */
const TYPED = new Map([
  ["enter", "\n"],
  ["backspace", "\b"],
  ["tab", "\t"],
  ["space", " "],
]);
/** XCUIKeyboardKey names, for a hardware keyboard. */
const KEYS = {
  Enter: "Return",
  Backspace: "Delete",
  Delete: "ForwardDelete",
  Tab: "Tab",
  Space: "Space",
  Escape: "Escape",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  Home: "Home",
  End: "End",
  PageUp: "PageUp",
  PageDown: "PageDown",
};
const MODIFIER_FLAGS = { Shift: 2, Control: 4, Alt: 8, Meta: 16 };
/** Errors that WebDriverAgent gives before it has sent anything. */
const REFUSALS = /^(unreachable|invalid |no such |stale element|unknown command|unsupported operation|element not)/;

type Reference = Record<string, string>;
const idOf = (reference: Reference): string => reference[ELEMENT_KEY] ?? reference.ELEMENT ?? "";

/** Sends a command that changes something, and says whether a failure may have come after the change. */
export async function post(client: W3cClient, path: string, body: object = {}, timeoutMs?: number): Promise<void> {
  try {
    await client.send("POST", path, body, timeoutMs);
  } catch (error) {
    if (!(error instanceof W3cError)) throw error;
    throw (REFUSALS.test(error.code) ? notDelivered : inDoubt)(`WebDriverAgent: ${error.message}`);
  }
}

const GONE = ignoring("no such element", "stale element reference", "unknown command");

async function activeElement(client: W3cClient): Promise<string | undefined> {
  const reference = await client.send<Reference>("GET", "/element/active").catch(GONE);
  return reference && idOf(reference);
}

const rectOf = (client: W3cClient, id: string) => client.send<Box>("GET", `/element/${id}/rect`).catch(GONE);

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
      const typed = modifiers.length === 0 && TYPED.get(key.toLowerCase());
      if (typed) return type(typed);
      const character = key.length === 1 ? key.toLowerCase() : modifiers.length > 0 && TYPED.get(key.toLowerCase());
      const name = character || `XCUIKeyboardKey${pick(KEYS, key, "key")}`;
      // It looks a key's name up only where that stands alone, and would type the name itself.
      if (!character && modifiers.length > 0)
        throw unsupported(`WebDriverAgent cannot hold a modifier with ${key}.`, "Use --driver idb.");
      const modifierFlags = modifiers.reduce((flags, modifier) => flags | MODIFIER_FLAGS[modifier], 0);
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
      for (const wheel of await client.send<Reference[]>("POST", "/elements", {
        using: "class name",
        value: "XCUIElementTypePickerWheel",
      })) {
        const box = await rectOf(client, idOf(wheel));
        if (box && contains(box, centre(node.box)))
          return post(client, `/element/${idOf(wheel)}/value`, { value: [value] });
      }
      throw notDelivered("WebDriverAgent did not find the picker wheel.");
    },

    answer: (answer, name) => post(client, `/alert/${answer}`, { name }),
  };
}
