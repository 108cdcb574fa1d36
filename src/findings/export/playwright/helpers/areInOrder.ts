import type { Locator } from "@playwright/test";

/** Whether each of these first shows before the next. */
export async function areInOrder(...elements: Locator[]) {
  const places: number[] = [];
  for (const element of elements) {
    if ((await element.count()) === 0) return false;
    places.push(await element.first().evaluate((it) => [...document.querySelectorAll("*")].indexOf(it)));
  }
  return places.every((place, index) => place >= (places[index - 1] ?? 0));
}
