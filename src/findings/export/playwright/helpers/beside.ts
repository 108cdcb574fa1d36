import type { Locator } from "@playwright/test";

/** Of several look-alikes, the one in the smallest row, card or section that also has this text. */
export function beside(text: string, lookAlikes: Locator) {
  const page = lookAlikes.page();
  const words = page.getByText(text, { exact: text.length < 80 }).or(page.getByLabel(text, { exact: true }));
  return page.locator("*", { has: words }).filter({ has: lookAlikes }).last().locator(lookAlikes);
}
