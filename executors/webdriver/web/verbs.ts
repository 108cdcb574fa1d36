// The verbs that are commands of the browser. Those made of input are the web executor's own.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { ExactOf } from "../../../src/core/action.js";
import { messageOf } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import { isLoopback } from "../../../src/core/target.js";
import { oneLine, quote } from "../../../src/core/text.js";
import { poll } from "../../shared/poll.js";
import { filesToUpload } from "../../web/actions/dialogs.js";
import { setPageState } from "../../web/actions/environment.js";
import { type Delivered, finishWith, type Interaction, wasSent } from "../../web/actions/interaction.js";
import { refuseAddress } from "../../web/actions/navigate.js";
import { approach } from "../../web/actions/pointer.js";
import { ignore, within } from "../../web/browser/cdp.js";
import { unfit } from "../../web/messages.js";
import { commandOf, deliveryOf } from "../command.js";
import type { WebDriverApp } from "./app.js";
import { BidiContext } from "./bidi-context.js";
import type { RemoteDocument } from "./tab.js";

type WebDriverInteraction = Interaction<WebDriverApp>;

const CHOOSER_MS = 2000;

/** Gives the browser's complaint, if it has one before a dialog opens or the time is up. */
async function leave(interaction: WebDriverInteraction, command: () => Promise<unknown>): Promise<string | undefined> {
  const { tab, options } = interaction;
  await interaction.expect("none");
  interaction.sent = true;
  let done = false;
  const going = command()
    .then(ignore, messageOf)
    .finally(() => (done = true));
  await poll(async () => done || tab.dialog !== undefined, { timeoutMs: options.settleMs, everyMs: 10 });
  return within(0, going);
}

export async function open(
  interaction: WebDriverInteraction,
  { url }: Pick<ExactOf<"open">, "url">,
): Promise<Delivery> {
  const refusal = refuseAddress(url);
  if (refusal) return refusal;
  const { context, tab: old } = interaction;
  // A page that is frozen or gone cannot be told to leave, so a new tab takes its place.
  if ((old.frozen || old.gone) && context instanceof BidiContext)
    await context.newTab().then(() => context.closeTab(old));
  const complaint = await leave(interaction, () => context.protocol.navigate(interaction.tab.id, url));
  const delivery = await interaction.finish(true);
  const told = (...types: string[]) => delivery.events?.some(({ type }) => types.includes(type));
  const failure = interaction.tab.failure ?? (told("navigation", "dialog") ? undefined : complaint);
  if (!failure || told("download", "held")) return delivery;
  const detail = `it cannot be opened: ${oneLine(failure, 160)}`;
  return { status: "not_delivered", detail, hint: "Check that it opens in a browser.", events: delivery.events };
}

export async function reload(interaction: WebDriverInteraction): Promise<Delivery> {
  const { tab } = interaction;
  if (tab.frozen || tab.gone) return open(interaction, { url: tab.url });
  await leave(interaction, () => tab.protocol.reload(tab.id));
  return interaction.finish(true);
}

export async function travel(
  interaction: WebDriverInteraction,
  { verb }: ExactOf<"back" | "forward">,
): Promise<Delivery> {
  const { tab, context } = interaction;
  const nowhere = unfit(`there is no page to go ${verb} to`, "Use open.");
  const complaint = await leave(interaction, () => tab.protocol.travel(tab.id, verb === "back" ? -1 : 1));
  if (complaint?.startsWith("no such history entry")) {
    if (verb !== "back" || !tab.opener || !context.tabs.includes(tab.opener)) return nowhere;
    // As on a phone, going back from the first page of a new tab closes it.
    await context.closeTab(tab);
  } else tab.leavingSince ??= tab.url === interaction.before.url ? Date.now() : undefined;
  const delivery = await interaction.finish(true);
  if (verb !== "back" || !/^(about:|data:,)/.test(interaction.tab.url)) return delivery;
  // The history cannot be read, so only now does it show that this was the blank tab that the browser began with.
  await leave(interaction, () => tab.protocol.travel(tab.id, 1));
  tab.leavingSince = Date.now();
  await interaction.finish(true);
  return { ...nowhere, detail: `${nowhere.detail}, so the page was loaded again` };
}

export async function restart(interaction: WebDriverInteraction): Promise<Delivery> {
  await interaction.app.start();
  return interaction.finish(true);
}

export async function viewport(
  interaction: WebDriverInteraction,
  { width, height }: ExactOf<"viewport">,
): Promise<Delivery> {
  const { context } = interaction;
  await interaction.expect("none");
  interaction.sent = true;
  Object.assign(context.conditions, { viewport: { width, height }, orientation: undefined });
  for (const tab of context.tabs) await context.fit(tab);
  const given = await interaction.tab.reader.root.evaluate(`innerWidth + "x" + innerHeight`);
  return finishWith(
    interaction,
    given === `${width}x${height}` ? {} : { readBack: { matches: false, value: String(given) } },
  );
}

export async function dialog(
  interaction: WebDriverInteraction,
  { answer, text }: ExactOf<"dialog">,
): Promise<Delivery> {
  const { tab } = interaction;
  const shown = tab.dialog;
  if (!shown) return { status: "not_delivered", detail: "no dialog is open" };
  interaction.resume();
  await within(
    interaction.options.settleMs + CHOOSER_MS,
    tab.protocol.answer(tab.id, answer === "accept", text ?? shown.defaultText),
  );
  interaction.sent = true;
  if (tab.dialog === shown) tab.hideDialog();
  const delivery = await interaction.finish(true);
  // The next dialog may say just what this one said.
  return wasSent(delivery) && tab.dialog ? { ...delivery, confirmed: "the dialog was answered" } : delivery;
}

/** The paths on the browser's machine. A Grid or a cloud takes each file as a zip, and says where it put it. */
async function carry({ session, classic }: WebDriverApp, files: string[]): Promise<string[] | undefined> {
  if (session.isOurs) return files;
  const { zipSync } = await import("fflate");
  const zipped = (path: string) => Buffer.from(zipSync({ [basename(path)]: readFileSync(path) })).toString("base64");
  const sent = files.map((path) => classic.raw<string>(undefined, "POST", "/se/file", { file: zipped(path) }));
  return Promise.all(sent).catch(() => (isLoopback(session.client.address) ? files : undefined));
}

export async function upload(
  interaction: WebDriverInteraction,
  { files: given, target }: ExactOf<"upload">,
): Promise<Delivery> {
  const { tab, context } = interaction;
  const files = filesToUpload(given);
  const holder = target?.handle ? tab.reader.holderOf(target.handle) : tab.reader.documents[0];
  const direct = target ? target.handle : !tab.chooser;
  const input =
    direct &&
    (await holder?.call<{ handle: string; multiple: boolean } | null>("core", "fileInputOf", target?.handle ?? null));
  if (!input && target) {
    const aimed = await approach(interaction, target, false);
    if (aimed.status !== "clear") return aimed;
    tab.chooser = undefined;
    await interaction.input.click(aimed.point);
    await poll(() => context.refresh().then(() => tab.chooser ?? tab.dialog), { timeoutMs: CHOOSER_MS, everyMs: 50 });
  }
  const field = input && holder ? { ...input, place: (holder.link as RemoteDocument).place } : tab.chooser;
  if (!field) {
    const detail = target ? "it was pressed, and opened no file chooser" : "no file chooser is open";
    return { status: "not_delivered", detail, hint: "Name the file field, or the button that opens its chooser." };
  }
  if (files.length > 1 && !field.multiple) return unfit("the field takes one file only");
  const paths = await carry(interaction.app, files);
  if (!paths) return unfit("the driver does not take files from this machine");
  await interaction.expect("none");
  tab.chooser = undefined;
  const taken = await interaction.send(tab.protocol.setFiles(field.place, field.handle, paths));
  const delivery = await interaction.finish();
  const confirmed = `the field was given ${files.map((file) => quote(basename(file))).join(", ")}`;
  return wasSent(delivery) && taken ? { ...delivery, confirmed } : delivery;
}

async function setCookie(
  { tab: { id, url, protocol } }: WebDriverInteraction,
  name: string,
  value: string | null,
): Promise<Delivered["readBack"]> {
  const find = async () => (await protocol.cookies(id, url)).find((each) => each.name === name);
  const old = await find();
  // A cookie that is there keeps its reach and its flags.
  if (value !== null) await protocol.setCookie(id, url, { path: "/", ...old, name, value }).catch(ignore);
  else if (old) await protocol.deleteCookie(id, old);
  return { matches: ((await find())?.value ?? null) === value, already: (old?.value ?? null) === value };
}

export const state = (interaction: WebDriverInteraction, action: ExactOf<"state">): Promise<Delivery> =>
  setPageState(interaction, action, () => setCookie(interaction, action.key, action.value));

export async function native(interaction: WebDriverInteraction, action: ExactOf<"native">): Promise<Delivery> {
  const { method, path, body } = commandOf(action);
  const { tab, app } = interaction;
  await interaction.expect("none");
  interaction.sent = true;
  const result = await deliveryOf(method, app.classic.raw({ tab: tab.id, frames: [] }, method, path, body));
  const delivery = await interaction.finish();
  return wasSent(result) && wasSent(delivery) ? { ...delivery, ...result } : result;
}
