// The capabilities that a session is asked for: proofwalk's defaults, overridden by the user's.
import { usageError } from "../../src/core/errors.js";
import type { CapabilityMap } from "./session.js";

const isMap = (value: unknown): value is CapabilityMap =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Maps are merged and lists are joined. Of anything else, `over` wins. */
export function merged(under: CapabilityMap, over: CapabilityMap): CapabilityMap {
  const entries = Object.entries(over).map(([key, value]) => {
    const base = under[key];
    if (isMap(base) && isMap(value)) return [key, merged(base, value)];
    return [key, Array.isArray(base) && Array.isArray(value) ? [...base, ...value] : value];
  });
  return { ...under, ...Object.fromEntries(entries) };
}

/** A file holds the capabilities themselves, or the body of a request for a session with one alternative. */
export function plainCapabilities(given: CapabilityMap = {}): CapabilityMap {
  const body = isMap(given.capabilities) ? given.capabilities : given;
  if (!("alwaysMatch" in body || "firstMatch" in body)) return body;
  const { alwaysMatch = {}, firstMatch = [] } = body;
  if (!isMap(alwaysMatch) || !Array.isArray(firstMatch) || !firstMatch.every(isMap)) {
    throw usageError('In --capabilities, "alwaysMatch" must be an object, and "firstMatch" a list of objects.');
  }
  if (firstMatch.length > 1) {
    throw usageError('--capabilities has several entries in "firstMatch". Keep one, so that a replay gets the same.');
  }
  return merged(alwaysMatch, firstMatch[0] ?? {});
}

/** The values of `browserName` that mean Safari or WebKitGTK. */
export const WEBKIT = /safari|iphone|ipad|minibrowser/i;

export const isForAppium = (given: CapabilityMap): boolean =>
  Object.keys(given).some((key) => key.startsWith("appium:"));

/** The browser is to use a profile of the user's, whose logins a fresh context would not have. */
export const namesProfile = (given: CapabilityMap): boolean =>
  /"-{1,2}profile"|"profile":|user-data-dir|debuggerAddress/.test(JSON.stringify(given));

/** Firefox's input does not reach a frame in another process, so frames of other sites stay in the page's. */
const FIREFOX = { "moz:firefoxOptions": { prefs: { "fission.webContentIsolationStrategy": 0 } } };

export function withDefaults(given: CapabilityMap): CapabilityMap {
  // Appium ends a session that is left alone for a minute.
  const patient = isForAppium(given) && !JSON.stringify(given).includes("newCommandTimeout");
  const hasBidi = !isForAppium(given) && !WEBKIT.test(String(given.browserName));
  const asked: CapabilityMap = {
    ...(patient && { "appium:newCommandTimeout": 3600 }),
    ...(hasBidi && { webSocketUrl: true }),
    ...merged(!isForAppium(given) && given.browserName === "firefox" ? FIREFOX : {}, given),
    // Any other value lets the driver answer a dialog that no step has answered.
    unhandledPromptBehavior: "ignore",
  };
  if (asked.webSocketUrl === false) delete asked.webSocketUrl;
  return asked;
}
