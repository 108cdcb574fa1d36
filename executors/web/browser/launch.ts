// Starts a browser on a pipe. It listens on no port, and it ends by itself when this process dies.
import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { type Transport, within } from "./cdp.js";
import { fontSizesAt } from "./emulation.js";
import type { DataFolder } from "./profile.js";

/** Features that call home, ask questions, or keep pages alive out of sight. */
const FEATURES_OFF = [
  "AutofillServerCommunication,CertificateTransparencyComponentUpdater,DialMediaRouteProvider,GlobalMediaControls",
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying",
  "OptimizationHints,OptimizationGuideModelDownloading,PaintHolding,PasswordLeakDetection,Prerender2,Translate",
  "AimEnabled,AimServerEligibilityEnabled,PreconnectToSearch,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
  "SpareRendererForSitePerProcess,BackForwardCache,msEdgeUpdateLaunchServicesPreferredVersion",
].join();

const SWITCHES = `
  no-first-run no-default-browser-check no-service-autorun no-pings
  disable-background-networking disable-component-update disable-sync disable-domain-reliability disable-breakpad
  disable-crash-reporter disable-client-side-phishing-detection disable-field-trial-config metrics-recording-only
  disable-extensions disable-default-apps disable-component-extensions-with-background-pages
  disable-search-engine-choice-screen disable-popup-blocking disable-prompt-on-repost disable-hang-monitor
  disable-background-timer-throttling disable-backgrounding-occluded-windows disable-renderer-backgrounding
  disable-ipc-flooding-protection disable-dev-shm-usage disable-smooth-scrolling allow-pre-commit-input
  password-store=basic use-mock-keychain force-color-profile=srgb enable-unsafe-swiftshader
  disable-features=${FEATURES_OFF}`;

const HEADLESS = "headless hide-scrollbars mute-audio";
/** Without a mouse on the machine, pages would be told that nothing can hover. */
const MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

/** Also stops what request interception cannot see: sockets, preconnects and the browser's own traffic. */
const LOOPBACK_ONLY =
  "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.*, EXCLUDE ::1, EXCLUDE 0.0.0.0";

const GRACE_MS = 10_000;

interface LaunchOptions extends Pick<OpenOptions, "headed" | "offline" | "conditions"> {
  sandbox: boolean;
}

/** `settings` are added to those of Blink. */
export function chromeSwitches({ headed, offline, sandbox }: LaunchOptions, settings: string[] = []): string[] {
  const switches = `${SWITCHES} ${headed ? "" : HEADLESS}`.trim().split(/\s+/);
  const blink = headed ? settings : [...settings, MOUSE];
  if (blink.length > 0) switches.push(`blink-settings=${blink.join()}`);
  if (offline) switches.push(`host-resolver-rules=${LOOPBACK_ONLY}`, "no-proxy-server");
  if (!sandbox) switches.push("no-sandbox");
  // A server has no graphics card, and drawing through its stand-in costs several times as much.
  if (!headed && process.platform === "linux") switches.push("disable-gpu");
  return switches.map((name) => `--${name}`);
}

/** Calls `onMessage` for each zero-terminated message. */
function splitMessages(stream: Readable, onMessage: (message: string) => void): void {
  let pieces: Buffer[] = [];
  stream.on("data", (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      const message = Buffer.concat([...pieces, chunk.subarray(start, end)]).toString();
      [pieces, start] = [[], end + 1];
      onMessage(message);
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  });
}

export function launch(path: string, folder: DataFolder, options: LaunchOptions): Transport {
  // In a process group of its own, Ctrl-C reaches the run, which still needs the browser to finish its report.
  const detached = process.platform !== "win32";
  const own = ["--remote-debugging-pipe", "--no-startup-window", `--user-data-dir=${folder.path}`];
  const textScale = options.conditions?.textScale;
  const { standard, fixed } = fontSizesAt(textScale);
  const sizes = textScale ? [`defaultFontSize=${standard}`, `defaultFixedFontSize=${fixed}`] : [];
  const child = spawn(path, [...own, ...chromeSwitches(options, sizes)], {
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    detached,
  });
  const [input, output] = [child.stdio[3] as Writable, child.stdio[4] as Readable];
  let said = "";
  child.stderr?.on("data", (chunk) => (said = (said + chunk).slice(-4000)));
  for (const pipe of [input, output]) pipe.on("error", () => {});
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code, signal) => {
      const complaint = said.split("\n").findLast((line) => /FATAL|sandbox|display|error while loading/i.test(line));
      const how = signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
      resolve(complaint ? `${how}: ${oneLine(complaint.replace(/^\[.*?\] /, ""))}` : how);
    });
  });
  let running = true;
  const kill = (): void => {
    try {
      if (running && child.pid) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  process.on("exit", kill);
  void ended.then(() => {
    kill();
    running = false;
    process.off("exit", kill);
  });
  return {
    send: (message) => void input.write(`${message}\0`),
    start(onMessage, onClose) {
      splitMessages(output, onMessage);
      void ended.then(onClose);
    },
    async close() {
      if (folder.kept || !detached) {
        input.write(`${JSON.stringify({ id: 0, method: "Browser.close" })}\0`);
        await within(GRACE_MS, ended);
      }
      kill();
      await within(GRACE_MS, ended);
      for (const stream of child.stdio) stream?.destroy();
    },
  };
}
