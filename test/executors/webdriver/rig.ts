import { delimiter, join } from "node:path";
import type { OpenOptions } from "../../../src/core/target.js";
import { needsPrograms, TOOLS } from "../../support/needs.js";
import { openWebDriver } from "./endpoint.js";

process.env.PATH = [process.env.PATH, join(TOOLS, "bin")].join(delimiter);

export const hasFirefox = needsPrograms("firefox-esr", "geckodriver");
export const hasChrome = needsPrograms("chromium", "chromedriver");

/** `classic` turns BiDi off, which leaves the commands that Safari has. */
export const openBrowser = (name: string, url: string, options: OpenOptions = {}) => {
  const [endpoint, classic] = name.split(" ");
  return openWebDriver(endpoint, {
    url,
    ...(classic ? { capabilities: { webSocketUrl: false } } : { offline: true }),
    ...options,
  });
};
