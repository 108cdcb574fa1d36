import { type Conditions, DEFAULT_VIEWPORT } from "../../../src/core/conditions.js";
import type { Size } from "../../../src/core/geometry.js";
import { type CdpSession, ignore } from "./cdp.js";

export interface Emulated extends Conditions {
  location?: { latitude: number; longitude: number };
  timezone?: string;
}

const FONT_SIZES = { standard: 16, fixed: 13 };

export const fontSizesAt = (textScale = 1): typeof FONT_SIZES => ({
  standard: Math.round(FONT_SIZES.standard * textScale),
  fixed: Math.round(FONT_SIZES.fixed * textScale),
});

const RIGHT_TO_LEFT = `{
  const turn = () => document.documentElement?.setAttribute("dir", "rtl");
  new MutationObserver(turn).observe(document, { childList: true });
  addEventListener("DOMContentLoaded", turn);
  addEventListener("load", turn);
}`;

export function viewportOf({ viewport = DEFAULT_VIEWPORT, orientation }: Conditions): Size {
  const turned = orientation && (orientation === "landscape") !== viewport.width > viewport.height;
  return turned ? { width: viewport.height, height: viewport.width } : viewport;
}

/** The conditions that may change while a page is open. Size belongs to the tab, so a frame is spared it. */
export function emulate(session: CdpSession, conditions: Emulated, isTab: boolean): Promise<unknown> {
  const { scale = 1, mobile = false, appearance = "light", textScale, location, timezone } = conditions;
  const { width, height } = viewportOf(conditions);
  const screenOrientation =
    width > height
      ? ({ type: "landscapePrimary", angle: 90 } as const)
      : ({ type: "portraitPrimary", angle: 0 } as const);
  const metrics = { width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: scale, mobile };
  return Promise.all([
    isTab && session.send("Emulation.setDeviceMetricsOverride", mobile ? { ...metrics, screenOrientation } : metrics),
    session.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: appearance }] }),
    textScale && session.send("Page.setFontSizes", { fontSizes: fontSizesAt(textScale) }),
    location && session.send("Emulation.setGeolocationOverride", { ...location, accuracy: 10 }),
    // A frame that shares its process with the page has the zone already.
    timezone && session.send("Emulation.setTimezoneOverride", { timezoneId: timezone }).catch(ignore),
  ]);
}

/** The conditions that are set once, before a page loads. */
export function emulateDevice(session: CdpSession, conditions: Conditions, browserAgent: string): Promise<unknown> {
  const { locale, userAgent, touch, rtl } = conditions;
  const agent = { userAgent: userAgent ?? browserAgent, acceptLanguage: locale };
  return Promise.allSettled([
    session.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    session.send("Emulation.setScrollbarsHidden", { hidden: true }),
    touch && session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 }),
    (locale || userAgent) && session.send("Emulation.setUserAgentOverride", agent),
    locale && session.send("Emulation.setLocaleOverride", { locale }),
    rtl && session.send("Page.addScriptToEvaluateOnNewDocument", { source: RIGHT_TO_LEFT }),
  ]);
}
