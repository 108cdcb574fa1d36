// The verbs that are commands of the browser. Those made of input are the web executor's own.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { ExactOf } from "../../../src/core/action.js";
import { messageOf } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import { isLoopback } from "../../../src/core/target.js";
import { oneLine, quote } from "../../../src/core/text.js";
import { poll } from "../../shared/poll.js";
import { type Act as AnyAct, type Delivered, finishWith, wasSent } from "../../web/act/act.js";
import { refuseAddress } from "../../web/act/navigate.js";
import { approach } from "../../web/act/pointer.js";
import { setPageState } from "../../web/act/surroundings.js";
import { filesToUpload } from "../../web/act/windows.js";
import { ignore, within } from "../../web/browser/cdp.js";
import { unfit } from "../../web/messages.js";
import { commandOf, deliveryOf } from "../command.js";
import { BidiContext } from "./bidi-context.js";
import type { RemoteDocument } from "./tab.js";
import type { Visit } from "./visit.js";

type Act = AnyAct<Visit>;

const CHOOSER_MS = 2000;

/** Gives the browser's complaint, if it has one before a dialog opens or the time is up. */
async function leave(act: Act, command: () => Promise<unknown>): Promise<string | undefined> {
  const { tab, options } = act;
  await act.expect("none");
  act.sent = true;
  let done = false;
  const going = command()
    .then(ignore, messageOf)
    .finally(() => (done = true));
  await poll(async () => done || tab.dialog !== undefined, { timeoutMs: options.settleMs, everyMs: 10 });
  return within(0, going);
}

export async function open(act: Act, { url }: Pick<ExactOf<"open">, "url">): Promise<Delivery> {
  const refusal = refuseAddress(url);
  if (refusal) return refusal;
  const { context, tab: old } = act;
  // A page that is frozen or gone cannot be told to leave, so a new tab takes its place.
  if ((old.frozen || old.gone) && context instanceof BidiContext)
    await context.newTab().then(() => context.closeTab(old));
  const complaint = await leave(act, () => context.protocol.navigate(act.tab.id, url));
  const delivery = await act.finish(true);
  const told = (...types: string[]) => delivery.events?.some(({ type }) => types.includes(type));
  const failure = act.tab.failure ?? (told("navigation", "dialog") ? undefined : complaint);
  if (!failure || told("download", "held")) return delivery;
  const detail = `it cannot be opened: ${oneLine(failure, 160)}`;
  return { status: "not_delivered", detail, hint: "Check that it opens in a browser.", events: delivery.events };
}

export async function reload(act: Act): Promise<Delivery> {
  const { tab } = act;
  if (tab.frozen || tab.gone) return open(act, { url: tab.url });
  await leave(act, () => tab.protocol.reload(tab.id));
  return act.finish(true);
}

export async function travel(act: Act, { verb }: ExactOf<"back" | "forward">): Promise<Delivery> {
  const { tab, context } = act;
  const nowhere = unfit(`there is no page to go ${verb} to`, "Use open.");
  const complaint = await leave(act, () => tab.protocol.travel(tab.id, verb === "back" ? -1 : 1));
  if (complaint?.startsWith("no such history entry")) {
    if (verb !== "back" || !tab.opener || !context.tabs.includes(tab.opener)) return nowhere;
    // As on a phone, going back from the first page of a new tab closes it.
    await context.closeTab(tab);
  } else tab.leavingSince ??= tab.url === act.before.url ? Date.now() : undefined;
  const delivery = await act.finish(true);
  if (verb !== "back" || !/^(about:|data:,)/.test(act.tab.url)) return delivery;
  // The history cannot be read, so only now does it show that this was the blank tab that the browser began with.
  await leave(act, () => tab.protocol.travel(tab.id, 1));
  tab.leavingSince = Date.now();
  await act.finish(true);
  return { ...nowhere, detail: `${nowhere.detail}, so the page was loaded again` };
}

export async function restart(act: Act): Promise<Delivery> {
  await act.visit.start();
  return act.finish(true);
}

export async function viewport(act: Act, { width, height }: ExactOf<"viewport">): Promise<Delivery> {
  const { context } = act;
  await act.expect("none");
  act.sent = true;
  Object.assign(context.conditions, { viewport: { width, height }, orientation: undefined });
  for (const tab of context.tabs) await context.fit(tab);
  const given = await act.tab.reader.root.evaluate(`innerWidth + "x" + innerHeight`);
  return finishWith(act, given === `${width}x${height}` ? {} : { readBack: { matches: false, value: String(given) } });
}

export async function dialog(act: Act, { answer, text }: ExactOf<"dialog">): Promise<Delivery> {
  const { tab } = act;
  const shown = tab.dialog;
  if (!shown) return { status: "not_delivered", detail: "no dialog is open" };
  act.resume();
  await within(
    act.options.settleMs + CHOOSER_MS,
    tab.protocol.answer(tab.id, answer === "accept", text ?? shown.defaultText),
  );
  act.sent = true;
  if (tab.dialog === shown) tab.hideDialog();
  const delivery = await act.finish(true);
  // The next dialog may say just what this one said.
  return wasSent(delivery) && tab.dialog ? { ...delivery, confirmed: "the dialog was answered" } : delivery;
}

/** The paths on the browser's machine. A Grid or a cloud takes each file as a zip, and says where it put it. */
async function carry({ session, classic }: Visit, files: string[]): Promise<string[] | undefined> {
  if (session.isOurs) return files;
  const { zipSync } = await import("fflate");
  const zipped = (path: string) => Buffer.from(zipSync({ [basename(path)]: readFileSync(path) })).toString("base64");
  const sent = files.map((path) => classic.raw<string>(undefined, "POST", "/se/file", { file: zipped(path) }));
  return Promise.all(sent).catch(() => (isLoopback(session.client.address) ? files : undefined));
}

export async function upload(act: Act, { files: given, target }: ExactOf<"upload">): Promise<Delivery> {
  const { tab, context } = act;
  const files = filesToUpload(given);
  const holder = target?.handle ? tab.reader.holderOf(target.handle) : tab.reader.documents[0];
  const direct = target ? target.handle : !tab.chooser;
  const input =
    direct &&
    (await holder?.call<{ handle: string; multiple: boolean } | null>("core", "fileInputOf", target?.handle ?? null));
  if (!input && target) {
    const aimed = await approach(act, target, false);
    if (aimed.status !== "clear") return aimed;
    tab.chooser = undefined;
    await act.hands.click(aimed.point);
    await poll(() => context.refresh().then(() => tab.chooser ?? tab.dialog), { timeoutMs: CHOOSER_MS, everyMs: 50 });
  }
  const field = input && holder ? { ...input, place: (holder.link as RemoteDocument).place } : tab.chooser;
  if (!field) {
    const detail = target ? "it was pressed, and opened no file chooser" : "no file chooser is open";
    return { status: "not_delivered", detail, hint: "Name the file field, or the button that opens its chooser." };
  }
  if (files.length > 1 && !field.multiple) return unfit("the field takes one file only");
  const paths = await carry(act.visit, files);
  if (!paths) return unfit("the driver does not take files from this machine");
  await act.expect("none");
  tab.chooser = undefined;
  const taken = await act.send(tab.protocol.setFiles(field.place, field.handle, paths));
  const delivery = await act.finish();
  const confirmed = `the field was given ${files.map((file) => quote(basename(file))).join(", ")}`;
  return wasSent(delivery) && taken ? { ...delivery, confirmed } : delivery;
}

async function setCookie(
  { tab: { id, url, protocol } }: Act,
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

export const state = (act: Act, action: ExactOf<"state">): Promise<Delivery> =>
  setPageState(act, action, () => setCookie(act, action.key, action.value));

export async function native(act: Act, action: ExactOf<"native">): Promise<Delivery> {
  const { method, path, body } = commandOf(action);
  const { tab, visit } = act;
  await act.expect("none");
  act.sent = true;
  const result = await deliveryOf(method, visit.classic.raw({ tab: tab.id, frames: [] }, method, path, body));
  const delivery = await act.finish();
  return wasSent(result) && wasSent(delivery) ? { ...delivery, ...result } : result;
}
