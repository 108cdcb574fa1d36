// Changes what is around the page, and reads each change back from it.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { CdpError } from "../browser/cdp.js";
import { type Emulated, viewportOf } from "../browser/emulation.js";
import { callIn } from "../documents.js";
import { unfit } from "../messages.js";
import { APP_STATE_GLOBAL } from "../protocol.js";
import type { Visit } from "../visit.js";
import { type Act, type Delivered, finishWith, unlessInterrupted } from "./act.js";

const TEXT_SIZES: Record<string, number> = { small: 0.85, default: 1, normal: 1, medium: 1, large: 1.25, largest: 2 };
const PERMISSIONS: Record<string, string> = { location: "geolocation", clipboard: "clipboard-read" };
const SETTINGS = { grant: "granted", revoke: "denied", reset: "prompt" } as const;

const ask = (act: Act<Visit>, expression: string) => unlessInterrupted(act.tab.frames.top.evaluate(expression));

async function impose(act: Act<Visit>, change: Emulated): Promise<void> {
  await act.expect("none");
  act.sent = true;
  Object.assign(act.context.conditions, change);
  await Promise.all(act.context.tabs.map((tab) => unlessInterrupted(tab.emulate())));
}

export async function viewport(act: Act<Visit>, { width, height }: ExactOf<"viewport">): Promise<Delivery> {
  await impose(act, { viewport: { width, height }, orientation: undefined });
  return act.finish(true);
}

export async function orientation(act: Act<Visit>, action: ExactOf<"orientation">): Promise<Delivery> {
  const { width, height } = viewportOf(act.context.conditions);
  if (width > height === (action.orientation === "landscape")) {
    return act.unsent({ readBack: { matches: true, already: true, value: action.orientation } });
  }
  await impose(act, { orientation: action.orientation });
  return act.finish(true);
}

export async function appearance(act: Act<Visit>, { mode }: ExactOf<"appearance">): Promise<Delivery> {
  const already = (act.context.conditions.appearance ?? "light") === mode;
  await impose(act, { appearance: mode });
  const matches = (await ask(act, `matchMedia("(prefers-color-scheme: ${mode})").matches`)) === true;
  return finishWith(act, { readBack: { matches, already, value: matches ? mode : undefined } });
}

export async function textsize(act: Act<Visit>, { size }: ExactOf<"textsize">): Promise<Delivery> {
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
  if ((act.context.conditions.textScale ?? 1) === textScale)
    return act.unsent({ readBack: { matches: true, already: true, value } });
  await impose(act, { textScale });
  return finishWith(act, { confirmed: `the browser's text size is ${value}` });
}

function setPermission({ context }: Act<Visit>, name: string, setting: (typeof SETTINGS)[keyof typeof SETTINGS]) {
  const permission = { name };
  return context.connection.root.send("Browser.setPermission", { permission, setting, browserContextId: context.id });
}

export async function permission(act: Act<Visit>, action: ExactOf<"permission">): Promise<Delivery> {
  const name = Object.hasOwn(PERMISSIONS, action.name) ? String(PERMISSIONS[action.name]) : action.name;
  const wanted = SETTINGS[action.state];
  const read = () =>
    ask(act, `navigator.permissions.query(${JSON.stringify({ name })}).then((p) => p.state, () => "")`);
  const already = (await read()) === wanted;
  await act.expect("none");
  try {
    await setPermission(act, name, wanted);
  } catch (error) {
    if (!(error instanceof CdpError)) throw error;
    const hint = "Try geolocation, notifications, camera, microphone or clipboard-read.";
    return unfit(`the browser has no permission called ${quote(action.name)}`, hint);
  }
  await act.settle(true);
  const value = String((await read()) ?? "");
  return finishWith(act, { readBack: { matches: value === wanted, already, value } });
}

/** A place is of no use to a page that may not ask for it, so this grants that too. */
export async function location(act: Act<Visit>, { latitude, longitude }: ExactOf<"location">): Promise<Delivery> {
  await impose(act, { location: { latitude, longitude } });
  await setPermission(act, "geolocation", "granted");
  return finishWith(act, { confirmed: `the browser's location is ${latitude}, ${longitude}` });
}

async function setCookie({ tab }: Act<Visit>, name: string, value: string | null): Promise<Delivered["readBack"]> {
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

export const state = (act: Act<Visit>, action: ExactOf<"state">): Promise<Delivery> =>
  setPageState(act, action, () => setCookie(act, action.key, action.value));

export async function setPageState(
  act: Act,
  { area, key, value }: ExactOf<"state">,
  writeCookie: () => Promise<Delivered["readBack"]>,
): Promise<Delivery> {
  await act.expect("none");
  act.sent = true;
  const readBack = await (area === "cookie"
    ? act.tab.bound(writeCookie())
    : callIn<Delivered["readBack"] | null>(act.tab.reader.root, "core", "setState", { area, key, value }));
  if (readBack) return finishWith(act, { readBack });
  return unfit("the page offers no state", `It would do so with an object at window.${APP_STATE_GLOBAL}.`);
}
