import type { Locator, Page } from "@playwright/test";
import { wording } from "./wording.js";

/** Every visible element that has a label: as its text, its name, its placeholder or its icon. */
export function showing(root: Page | Locator, label: string) {
  const words = wording(label);
  const icons = `:is(a, button, [role=button]):has([class*=${JSON.stringify(`-${label}`)} i])`;
  // What was typed into a field is not what the app says.
  return root
    .getByText(words)
    .and(root.locator(":not(textarea)"))
    .or(root.getByLabel(words).and(root.locator("[aria-label]")))
    .or(root.getByPlaceholder(words))
    .or(root.getByAltText(words))
    .or(root.getByTitle(words).filter({ hasNotText: /\S/ }))
    .or(root.locator(icons).filter({ hasNotText: /\S/ }))
    .filter({ visible: true });
}
