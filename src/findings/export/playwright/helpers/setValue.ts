import type { Locator } from "@playwright/test";
import { named } from "./named.js";

/** Gives a value to a field of any sort. */
export async function setValue(field: Locator, value: string) {
  const sort = await field.evaluate((it) =>
    it.matches("select") ? "select" : (it.getAttribute("role") ?? it.getAttribute("type") ?? ""),
  );
  if (sort === "select") return field.selectOption(value);
  if (/^(checkbox|switch|radio)$/.test(sort))
    return field.setChecked(!/^(false|off|no|0|unchecked)$/i.test(value.trim()));
  if (sort === "slider") {
    await field.press("Home");
    for (let left = 1000; left > 0 && Number(await field.getAttribute("aria-valuenow")) < Number(value); left--)
      await field.press("ArrowRight");
    return;
  }
  if (sort !== "combobox") return field.fill(value);
  await ((await field.evaluate((it) => it.matches("input"))) ? field.fill(value) : field.click());
  await (await named(field.page(), value, "option")).first().click();
}
