import { expect, type Locator, type Page } from "@playwright/test";
import { showing } from "./showing.js";
import { wording } from "./wording.js";

/**
 * The best matches of a label, once there is one. An exact label beats a part of one, what is in a dialog beats what is
 * behind it, and a control beats plain text. `kind` is a role, "field", or "value" for a field or a text.
 */
export async function named(root: Page | Locator, label: string, kind = "") {
  const fields =
    "input, textarea, select, [contenteditable], [role=combobox], [role=slider], [role=checkbox], [role=switch], [role=radio]";
  const nextField =
    "xpath=following::*[self::input or self::textarea or self::select or @role='combobox' or @role='slider'][1]";
  const toggle =
    "xpath=preceding-sibling::*[not(@aria-hidden)][1][@role='switch' or @role='checkbox' or @type='checkbox']";
  const choices = (within: Page | Locator, name: RegExp) => {
    const byRole = (role: string) => within.getByRole(role as "button", { name });
    const field = [within.getByLabel(name).and(within.locator(fields)), within.getByPlaceholder(name)];
    const select = within.getByRole("combobox").filter({ hasText: name });
    const captioned = [toggle, nextField].map((beside) => within.getByText(name).locator(beside));
    if (kind === "field") return [...field, select, ...captioned];
    if (kind === "value") return [...field, within.getByText(name), within.getByLabel(name)];
    if (kind) return [byRole(kind), within.getByRole(kind as "button").filter({ hasText: name })];
    const controls = ["button", "link", "tab", "menuitem", "option"].map(byRole).reduce((all, one) => all.or(one));
    // A link around a button is one control.
    return [byRole("button"), controls, ...field, within.getByText(name), within.getByLabel(name)];
  };
  const roots = [root.locator("dialog, [role$=dialog], [role=listbox], [role=menu]"), root];
  const ranked = [wording(label, "whole"), wording(label)].flatMap((name) =>
    roots.flatMap((within) => choices(within, name)),
  );
  // A control with no name is known by its icon.
  if (kind !== "field")
    ranked.push(
      /^(value)?$/.test(kind) ? showing(root, label) : showing(root, label).and(root.getByRole(kind as "button")),
    );
  let best = showing(root, label);
  await expect(async () => {
    for (best of ranked.map((each) => each.filter({ visible: true }))) if ((await best.count()) > 0) return;
    throw new Error(`Nothing is labelled ${JSON.stringify(label)}.`);
  }).toPass({ timeout: 5000 });
  return best;
}
