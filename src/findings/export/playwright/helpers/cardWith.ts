import { expect, type Locator, type Page } from "@playwright/test";
import { showing } from "./showing.js";
import { wording } from "./wording.js";

/** The smallest rows, cards or sections that have a label. */
export async function cardWith(root: Page | Locator, label: string, levelsToCard: (element: Element) => number) {
  await expect(showing(root, label).first()).toBeVisible();
  const exact = root.getByText(wording(label, "whole")).filter({ visible: true });
  const cards: Locator[] = [];
  for (const anchor of await ((await exact.count()) > 0 ? exact : showing(root, label)).all()) {
    cards.push(anchor.locator(`xpath=ancestor-or-self::*[${(await anchor.evaluate(levelsToCard)) + 1}]`));
  }
  const all = cards.reduce((others, card) => others.or(card));
  const holdsAnother = await all.evaluateAll((found) =>
    found.map((card) => found.some((other) => other !== card && card.contains(other))),
  );
  return holdsAnother
    .flatMap((holds, index) => (holds ? [] : [all.nth(index)]))
    .reduce((others, card) => others.or(card));
}
