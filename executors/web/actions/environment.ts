// Changes what is around the page, and reads each change back from it.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import type { CdpApp } from "../app.js";
import { CdpError } from "../browser/cdp.js";
import { type Emulated, viewportOf } from "../browser/emulation.js";
import { callIn } from "../documents.js";
import { unfit } from "../messages.js";
import { APP_STATE_GLOBAL } from "../protocol.js";
import { type Delivered, finishWith, type Interaction, unlessInterrupted } from "./interaction.js";

const TEXT_SIZES: Record<string, number> = { small: 0.85, default: 1, normal: 1, medium: 1, large: 1.25, largest: 2 };
const PERMISSIONS: Record<string, string> = { location: "geolocation", clipboard: "clipboard-read" };
const SETTINGS = { grant: "granted", revoke: "denied", reset: "prompt" } as const;

const ask = (interaction: Interaction<CdpApp>, expression: string) =>
  unlessInterrupted(interaction.tab.frames.top.evaluate(expression));

async function impose(interaction: Interaction<CdpApp>, change: Emulated): Promise<void> {
  await interaction.expect("none");
  interaction.sent = true;
  Object.assign(interaction.context.conditions, change);
  await Promise.all(interaction.context.tabs.map((tab) => unlessInterrupted(tab.emulate())));
}

export async function viewport(
  interaction: Interaction<CdpApp>,
  { width, height }: ExactOf<"viewport">,
): Promise<Delivery> {
  await impose(interaction, { viewport: { width, height }, orientation: undefined });
  return interaction.finish(true);
}

export async function orientation(interaction: Interaction<CdpApp>, action: ExactOf<"orientation">): Promise<Delivery> {
  const { width, height } = viewportOf(interaction.context.conditions);
  if (width > height === (action.orientation === "landscape")) {
    return interaction.unsent({ readBack: { matches: true, already: true, value: action.orientation } });
  }
  await impose(interaction, { orientation: action.orientation });
  return interaction.finish(true);
}

export async function appearance(interaction: Interaction<CdpApp>, { mode }: ExactOf<"appearance">): Promise<Delivery> {
  const already = (interaction.context.conditions.appearance ?? "light") === mode;
  await impose(interaction, { appearance: mode });
  const matches = (await ask(interaction, `matchMedia("(prefers-color-scheme: ${mode})").matches`)) === true;
  return finishWith(interaction, { readBack: { matches, already, value: matches ? mode : undefined } });
}

export async function textsize(interaction: Interaction<CdpApp>, { size }: ExactOf<"textsize">): Promise<Delivery> {
  const textScale = Object.hasOwn(TEXT_SIZES, size)
    ? TEXT_SIZES[size]
    : Number(/^(\d+(\.\d+)?)%?$/.exec(size)?.[1]) / 100;
  if (!textScale || textScale < 0.5 || textScale > 4) {
    return unfit(
      `${quote(size)} is no text size`,
      `Give 50% to 400%, or one of ${Object.keys(TEXT_SIZES).join(", ")}.`,
    );
  }
  const value = `${Math.round(textScale * 100)}%`;
  if ((interaction.context.conditions.textScale ?? 1) === textScale)
    return interaction.unsent({ readBack: { matches: true, already: true, value } });
  await impose(interaction, { textScale });
  return finishWith(interaction, { confirmed: `the browser's text size is ${value}` });
}

function setPermission(
  { context }: Interaction<CdpApp>,
  name: string,
  setting: (typeof SETTINGS)[keyof typeof SETTINGS],
) {
  const permission = { name };
  return context.connection.root.send("Browser.setPermission", { permission, setting, browserContextId: context.id });
}

export async function permission(interaction: Interaction<CdpApp>, action: ExactOf<"permission">): Promise<Delivery> {
  const name = Object.hasOwn(PERMISSIONS, action.name) ? String(PERMISSIONS[action.name]) : action.name;
  const wanted = SETTINGS[action.state];
  const read = () =>
    ask(interaction, `navigator.permissions.query(${JSON.stringify({ name })}).then((p) => p.state, () => "")`);
  const already = (await read()) === wanted;
  await interaction.expect("none");
  try {
    await setPermission(interaction, name, wanted);
  } catch (error) {
    if (!(error instanceof CdpError)) throw error;
    const hint = "Try geolocation, notifications, camera, microphone or clipboard-read.";
    return unfit(`the browser has no permission called ${quote(action.name)}`, hint);
  }
  await interaction.settle(true);
  const value = String((await read()) ?? "");
  return finishWith(interaction, { readBack: { matches: value === wanted, already, value } });
}

/** A place is of no use to a page that may not ask for it, so this grants that too. */
export async function location(
  interaction: Interaction<CdpApp>,
  { latitude, longitude }: ExactOf<"location">,
): Promise<Delivery> {
  await impose(interaction, { location: { latitude, longitude } });
  await setPermission(interaction, "geolocation", "granted");
  return finishWith(interaction, { confirmed: `the browser's location is ${latitude}, ${longitude}` });
}

export async function timezone(interaction: Interaction<CdpApp>, { zone }: ExactOf<"timezone">): Promise<Delivery> {
  await impose(interaction, { timezone: zone });
  const zoneOf = (options: string) => `Intl.DateTimeFormat("en", ${options}).resolvedOptions().timeZone`;
  const same = `try { ${zoneOf("{}")} === ${zoneOf(JSON.stringify({ timeZone: zone }))} } catch { false }`;
  return (await ask(interaction, same)) === true
    ? finishWith(interaction, { confirmed: `the browser's time zone is ${zone}` })
    : unfit(`${quote(zone)} is no time zone`, "Give an IANA name, such as America/Los_Angeles.");
}

export async function network(interaction: Interaction<CdpApp>, action: ExactOf<"network">): Promise<Delivery> {
  await interaction.context.network.setFault(action);
  return interaction.unsent({ readBack: { matches: true, value: action.mode } });
}

export async function translate(interaction: Interaction<CdpApp>): Promise<Delivery> {
  await interaction.expect("none");
  interaction.sent = true;
  return (await unlessInterrupted(callIn<boolean>(interaction.tab.frames.top, "core", "wrapAsTranslated")))
    ? finishWith(interaction, { confirmed: "the page's texts are wrapped as a translator wraps them" })
    : unfit("the page has no text that a browser would translate");
}

async function setCookie(
  { tab }: Interaction<CdpApp>,
  name: string,
  value: string | null,
): Promise<Delivered["readBack"]> {
  const { session, url } = tab;
  const find = async () =>
    (await session.send("Network.getCookies", { urls: [url] })).cookies.find((each) => each.name === name);
  const old = await find();
  if (value === null) await session.send("Network.deleteCookies", { name, url });
  else {
    // A cookie that is there keeps its reach and its flags.
    const domain = old?.domain.startsWith(".") ? old.domain : undefined;
    const kept = {
      path: old?.path ?? "/",
      domain,
      httpOnly: old?.httpOnly,
      secure: old?.secure,
      sameSite: old?.sameSite,
    };
    await unlessInterrupted(session.send("Network.setCookie", { name, value, url, ...kept }));
  }
  return { matches: ((await find())?.value ?? null) === value, already: (old?.value ?? null) === value };
}

export const state = (interaction: Interaction<CdpApp>, action: ExactOf<"state">): Promise<Delivery> =>
  setPageState(interaction, action, () => setCookie(interaction, action.key, action.value));

export async function setPageState(
  interaction: Interaction,
  { area, key, value }: ExactOf<"state">,
  writeCookie: () => Promise<Delivered["readBack"]>,
): Promise<Delivery> {
  await interaction.expect("none");
  interaction.sent = true;
  const readBack = await (area === "cookie"
    ? interaction.tab.bound(writeCookie())
    : callIn<Delivered["readBack"] | null>(interaction.tab.reader.root, "core", "setState", { area, key, value }));
  if (readBack) return finishWith(interaction, { readBack });
  return unfit("the page offers no state", `It would do so with an object at window.${APP_STATE_GLOBAL}.`);
}
