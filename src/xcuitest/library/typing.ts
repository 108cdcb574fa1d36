// Text, keys and values.
import type { ActionOf } from "../../core/action.js";
import { KEY_CHARACTERS, KEY_NAMES, keyOfCharacter, MODIFIER_NAMES } from "../../snapshot/xcui/keys.js";
import { trap } from "../run/errors.js";
import { caseName, caseNames, double, items, text } from "../run/expect.js";
import { EnumCase, type MaybeValue, Struct, struct } from "../run/values.js";
import { type Element, targetOf } from "../xcui/query.js";
import type { TestContext } from "../xcui/test-context.js";
import { define, entriesFor } from "./define.js";

type KeyStroke = { keys: string } | { text: string };
export type Modifiers = NonNullable<ActionOf<"press">["modifiers"]>;

export const modifiersOf = (flags: MaybeValue) =>
  caseNames(flags).map((name) => MODIFIER_NAMES[name] ?? trap(`.${name} is not a modifier key`)) as Modifiers;

/** Runs of plain text, and the keys between them. */
function strokes(typed: string, multiline: boolean): KeyStroke[] {
  const parts: KeyStroke[] = [];
  for (const character of typed) {
    const keys = character === " " || (multiline && character === "\n") ? undefined : keyOfCharacter(character);
    const last = parts.at(-1);
    if (!keys && last && "text" in last) last.text += character;
    else parts.push(keys ? { keys } : { text: character });
  }
  return parts;
}

async function typeText(element: Element, typed: string, context: TestContext): Promise<void> {
  const snapshot = await element.resolve(context);
  const { handle, editable, multiline = false, value = "", inputType = "" } = snapshot.node;
  if (editable && !handle) {
    context.promptText = (context.promptText ?? "") + typed;
    return;
  }
  let target = targetOf(snapshot);
  const parts = strokes(typed, multiline);
  const other = parts.findIndex((part) => !("keys" in part && part.keys === "Backspace"));
  const deletes = other < 0 ? parts.length : other;
  // Deleting all that a field holds is how XCUITest clears one. A date is not typed, as its format is the browser's.
  const replaces = deletes > 0 ? deletes >= items(value).length : !value && /date|time|month|week/.test(inputType);
  let begun = false;
  if (target && editable && replaces) {
    const next = parts[deletes];
    const value = next && "text" in next ? next.text : "";
    await context.act({ verb: "set", target, value });
    parts.splice(0, deletes + (value ? 1 : 0));
    begun = true;
  }
  for (const part of parts) {
    // A Return after text often only closes the keyboard, which a browser does not have.
    if ("keys" in part)
      await context.act({ verb: "key", ...part, target }, (begun && part.keys === "Enter") || undefined);
    else await context.act({ verb: "type", ...part, target });
    // From here on the keys go where the caret is.
    target = undefined;
    begun = true;
  }
}

async function typeKey(element: Element, key: MaybeValue, flags: MaybeValue, context: TestContext): Promise<void> {
  const written =
    key instanceof EnumCase ? KEY_NAMES[key.name] : text(key instanceof Struct ? key.fields.get("rawValue") : key);
  const named = keyOfCharacter(written ?? "") ?? written ?? trap(`.${caseName(key)} is not a key`);
  const keys = [...modifiersOf(flags), named].join("+");
  await context.act({ verb: "key", keys, target: targetOf(await element.resolve(context)) });
}

async function slide(element: Element, position: number, context: TestContext): Promise<void> {
  const { handle, rules, inputType } = (await element.resolve(context)).node;
  const [min, max, step] = [Number(rules?.min || 0), Number(rules?.max || 100), Number(rules?.step || 1)];
  const exact = (max - min) * position;
  const onStep = Number((min + (step > 0 ? Math.round(exact / step) * step : exact)).toPrecision(12));
  const value = inputType === "range" || rules?.max ? String(onStep) : `${Math.round(position * 100)}%`;
  await context.act({ verb: "set", target: { handle }, value });
}

export const typing = [
  ...define<Element>("XCUIElement", {
    "typeText(_)": (self, [typed], context) => typeText(self, text(typed), context),
    "typeKey(_ modifierFlags)": (self, [key, flags], context) => typeKey(self, key, flags, context),
    "adjust(toPickerWheelValue)": async (self, [value], context) =>
      context.act({ verb: "set", target: { handle: (await self.resolve(context)).node.handle }, value: text(value) }),
    "adjust(toNormalizedSliderPosition)": (self, [position], context) => slide(self, double(position), context),
  }),
  ...define(
    "XCUIKeyboardKey.Type",
    entriesFor(Object.keys(KEY_NAMES), (name) => [
      name,
      () => struct("XCUIKeyboardKey", { rawValue: KEY_CHARACTERS[KEY_NAMES[name] ?? ""] ?? "" }),
    ]),
  ),
];
