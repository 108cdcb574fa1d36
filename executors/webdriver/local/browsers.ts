// The browsers whose driver proofwalk starts itself, and the settings that turn off their background traffic.
import type { OpenOptions } from "../../../src/core/target.js";
import { chromeSwitches } from "../../web/browser/launch.js";
import type { CapabilityMap } from "../session.js";

export interface BrowserSetup extends Pick<OpenOptions, "headed" | "offline" | "conditions"> {
  /** Removed when the driver ends. */
  folder: string;
  /** With `offline`, the loopback port of a proxy that refuses everything. */
  proxyPort?: number;
}

export interface LocalBrowser {
  title: string;
  driver: string;
  install: string;
  /** It has no headless mode. */
  needsDisplay?: boolean;
  /** What shows that the driver runs, where it has no `--version`. */
  helpFlag?: string;
  /** `ports` are two free ones, the first for the driver itself. */
  args(ports: [number, number], folder: string): string[];
  capabilities(setup: BrowserSetup): CapabilityMap;
}

const FIREFOX_OFF = `
  app.update.enabled app.update.auto app.normandy.enabled app.shield.optoutstudies.enabled
  toolkit.telemetry.enabled toolkit.telemetry.unified toolkit.telemetry.archive.enabled
  datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
  extensions.update.enabled extensions.systemAddon.update.enabled extensions.getAddons.cache.enabled
  media.gmp-manager.updateEnabled browser.search.update browser.region.update.enabled browser.ml.enable
  browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled browser.safebrowsing.downloads.enabled
  network.captive-portal-service.enabled network.connectivity-service.enabled dom.push.connection.enabled
  browser.newtabpage.enabled browser.newtab.preload browser.topsites.contile.enabled browser.translations.enable
  dom.ipc.processPrelaunch.enabled general.smoothScroll signon.rememberSignons network.proxy.failover_direct
  network.proxy.allow_bypass browser.download.alwaysOpenPanel`;
/** A fine pointer that can hover. Without a mouse on the machine, pages would be told of none. */
const MOUSE = 6;

function firefox({ headed, proxyPort, folder, conditions = {} }: BrowserSetup): CapabilityMap {
  const off = FIREFOX_OFF.trim().split(/\s+/);
  const prefs = {
    ...Object.fromEntries(off.map((name) => [name, false])),
    "browser.region.network.url": "",
    "network.dns.disablePrefetch": true,
    "network.trr.mode": 5,
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "browser.sessionhistory.max_total_viewers": 0,
    "ui.useOverlayScrollbars": 1,
    "ui.primaryPointerCapabilities": MOUSE,
    "ui.allPointerCapabilities": MOUSE,
    "layout.css.prefers-color-scheme.content-override": conditions.appearance === "dark" ? 0 : 1,
    ...(conditions.locale && { "intl.accept_languages": conditions.locale }),
    ...(conditions.userAgent && { "general.useragent.override": conditions.userAgent }),
  };
  const proxy = proxyPort && {
    proxyType: "manual",
    httpProxy: `127.0.0.1:${proxyPort}`,
    sslProxy: `127.0.0.1:${proxyPort}`,
  };
  return {
    browserName: "firefox",
    ...(proxy && { proxy }),
    "moz:firefoxOptions": { args: headed ? [] : ["-headless"], prefs },
  };
}

function chrome({ headed, offline, folder, conditions = {} }: BrowserSetup): CapabilityMap {
  const { appearance, locale, userAgent } = conditions;
  const args = [
    ...chromeSwitches(
      { headed, offline, sandbox: process.getuid?.() !== 0 },
      appearance === "dark" ? ["preferredColorScheme=0"] : [],
    ),
    ...(locale ? [`--accept-lang=${locale}`] : []),
    ...(userAgent ? [`--user-agent=${userAgent}`] : []),
  ];
  return { "goog:chromeOptions": { args, prefs: { "download.default_directory": folder } } };
}

export const LOCAL_BROWSERS: Record<string, LocalBrowser> = {
  firefox: {
    title: "Firefox",
    driver: "geckodriver",
    install: "Install Firefox, and geckodriver from Mozilla, Homebrew or conda-forge.",
    args: ([port, socket], folder) => [
      "--host=127.0.0.1",
      `--port=${port}`,
      `--websocket-port=${socket}`,
      `--profile-root=${folder}`,
    ],
    capabilities: firefox,
  },
  chrome: {
    title: "Chrome",
    driver: "chromedriver",
    install: "Install the chromedriver that matches your Chrome (on Debian, chromium-driver).",
    // It listens on loopback alone unless it is given other addresses to allow.
    args: ([port]) => [`--port=${port}`],
    capabilities: chrome,
  },
  safari: {
    title: "Safari",
    driver: "safaridriver",
    install: "It comes with macOS. Run `safaridriver --enable` once.",
    args: ([port]) => ["--port", String(port)],
    capabilities: () => ({ browserName: "safari" }),
  },
  webkit: {
    title: "WebKitGTK",
    driver: "WebKitWebDriver",
    install: "Install it (on Debian, webkit2gtk-driver). It needs a display, so on a server use xvfb-run.",
    needsDisplay: true,
    helpFlag: "--help",
    args: ([port]) => ["--host=127.0.0.1", `--port=${port}`],
    capabilities: () => ({ browserName: "MiniBrowser" }),
  },
};

export const hasDisplay = (): boolean => Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export function localBrowser(endpoint: string): LocalBrowser | undefined {
  const name = endpoint.toLowerCase().replace(/^chromium$/, "chrome");
  return Object.hasOwn(LOCAL_BROWSERS, name) ? LOCAL_BROWSERS[name] : undefined;
}
