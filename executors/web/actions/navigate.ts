import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import type { CdpApp } from "../app.js";
import { ignore } from "../browser/cdp.js";
import { type Interaction, unlessInterrupted, wasSent } from "./interaction.js";
import { explain, isFailure } from "./loading.js";

/** For a page that cannot be told to leave: one that is frozen or gone, or keeps reloading itself. */
async function replaceTab({ context, tab }: Interaction<CdpApp>): Promise<void> {
  await context.log.pausedDuring(() => context.closeTab(tab).then(() => context.newTab()));
}

/** The browser answers only once the server has, or a question before leaving has been answered. `loads` says that another document comes. */
async function leave<T>(
  interaction: Interaction<CdpApp>,
  command: () => Promise<T>,
  loads = false,
): Promise<T | undefined> {
  const { tab, options } = interaction;
  await interaction.expect("none", undefined, { unstyled: loads });
  interaction.sent = true;
  tab.leavingSince = Date.now();
  const asked = tab.until(() => tab.dialog, options.settleMs).then(ignore);
  return unlessInterrupted(Promise.race([command(), asked]));
}

export function refuseAddress(url: string): Delivery | undefined {
  if (!/^(https?:|about:blank$)/.test(url) || !URL.canParse(url)) {
    const hint = url.startsWith("file:")
      ? "Open a local file as a target of its own."
      : "Give an http or https address, or a path.";
    return { status: "rejected", guard: "unsupported", detail: `${quote(url)} is no web address`, hint };
  }
  return undefined;
}

export async function open(interaction: Interaction<CdpApp>, { url }: Pick<ExactOf<"open">, "url">): Promise<Delivery> {
  const refusal = refuseAddress(url);
  if (refusal) return refusal;
  if (interaction.tab.frozen || interaction.tab.gone) await replaceTab(interaction);
  const { tab } = interaction;
  const { url: left, reloads } = tab;
  const answer = await leave(interaction, () => tab.session.send("Page.navigate", { url }), !url.includes("#"));
  const delivery = await interaction.finish(true);
  // A reload that the old page asks for at that moment wins, and the browser says nothing of it.
  if (tab === interaction.tab && tab.url === left && left !== url && tab.reloads > reloads && !tab.dialog) {
    await replaceTab(interaction);
    return open(interaction, { url });
  }
  const told = delivery.events?.some(({ type }) => type === "download" || type === "held");
  if (!isFailure(answer?.errorText) || told || !wasSent(delivery)) return delivery;
  const { cause, remedy } = explain(answer.errorText);
  return { status: "not_delivered", detail: `it cannot be opened: ${cause}`, hint: remedy, events: delivery.events };
}

export async function reload(interaction: Interaction<CdpApp>): Promise<Delivery> {
  const { tab } = interaction;
  if (tab.frozen || tab.gone) return open(interaction, { url: tab.url });
  await leave(interaction, () => tab.session.send("Page.reload"), true);
  return interaction.finish(true);
}

export async function travel(
  interaction: Interaction<CdpApp>,
  { verb }: ExactOf<"back" | "forward">,
): Promise<Delivery> {
  const { tab, context } = interaction;
  const { entries, currentIndex } = await tab.bound(tab.session.send("Page.getNavigationHistory"));
  const entry = entries[currentIndex + (verb === "back" ? -1 : 1)];
  if (entry && entry.url !== "about:blank") {
    await leave(interaction, () => tab.session.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
  } else if (verb === "back" && tab.opener && context.tabs.includes(tab.opener)) {
    // As on a phone, going back from the first page of a new tab closes it.
    await context.closeTab(tab);
  } else
    return { status: "rejected", guard: "unsupported", detail: `there is no page to go ${verb} to`, hint: "Use open." };
  return interaction.finish(true);
}

export async function restart(interaction: Interaction<CdpApp>): Promise<Delivery> {
  await interaction.app.restart();
  return interaction.finish(true);
}
