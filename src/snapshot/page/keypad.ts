import type { UiNode } from "../../core/observation.js";

const KEYS = { plus: /^(\+|add|plus)$/i, equals: /^(=|equals?)$/i };

/** The keys of a calculator, where the screen has one. A dialler or a PIN pad has no equals key. */
export function keypadOn(nodes: readonly UiNode[]) {
  // Some make each key a toggle, to light it up as it is pressed.
  const buttons = nodes.filter(({ role, visibility }) => /^(button|switch)$/.test(role) && visibility === "visible");
  const digits = [..."0123456789"].flatMap((digit) => buttons.find(({ name }) => name === digit) ?? []);
  const [plus, equals] = [KEYS.plus, KEYS.equals].map((label) => buttons.find(({ name }) => label.test(name)));
  const [five, seven] = [digits[5], digits[7]];
  return digits.length === 10 && five && seven && plus && equals ? { digits, five, seven, plus, equals } : undefined;
}
