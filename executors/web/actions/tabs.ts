import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { fold, quote } from "../../../src/core/text.js";
import type { TabState } from "../browsing.js";
import { unfit } from "../messages.js";
import { type Interaction, wasSent } from "./interaction.js";

function tabsCalled(tabs: readonly TabState[], which: string): readonly TabState[] {
  if (/^\d+$/.test(which) && tabs[Number(which) - 1]) return tabs.slice(Number(which) - 1, Number(which));
  const exact = tabs.filter(({ title, url }) => fold(title) === fold(which) || url === which);
  return exact.length > 0 ? exact : tabs.filter(({ title, url }) => fold(`${title} ${url}`).includes(fold(which)));
}

export async function window(interaction: Interaction, { op, which }: ExactOf<"window">): Promise<Delivery> {
  const { context } = interaction;
  if (op === "minimize") return unfit("a tab cannot be minimized", "Switch to another tab.");
  await context.windows();
  const [tab, second] = which === undefined ? [context.tab] : tabsCalled(context.tabs, which);
  if (!tab || second) {
    const listed = context.tabs.map(({ title }, index) => `${index + 1} ${quote(title, 60)}`).join(", ");
    return unfit(`${second ? "more than one" : "no"} tab is called ${quote(which ?? "")}`, `The tabs are ${listed}.`);
  }
  if (op === "close" && context.tabs.length === 1) return unfit("that is the only tab", "Close the session instead.");
  if (op !== "close" && tab === context.tab) return interaction.unsent({ readBack: { matches: true, already: true } });
  if (op === "close") await context.closeTab(tab);
  else context.activate(tab);
  const delivery = await interaction.finish(true);
  return wasSent(delivery) && op !== "close"
    ? { ...delivery, confirmed: `now in the tab ${quote(tab.title)}` }
    : delivery;
}
