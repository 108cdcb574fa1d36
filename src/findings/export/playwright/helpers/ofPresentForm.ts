import type { Locator } from "@playwright/test";

/** Of several forms' buttons, those of the form that has the focus, or else of the one in a dialog. */
export async function ofPresentForm(buttons: Locator) {
  await buttons.first().waitFor();
  for (const around of ["form:focus-within", "dialog, [role$=dialog]"]) {
    const inside = buttons.and(buttons.page().locator(around).locator("*"));
    if ((await inside.count()) > 0) return inside;
  }
  return buttons;
}
