import { ProofwalkError, usageError } from "../../src/core/errors.js";
import type { OpenExecutor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { W3cError } from "../shared/w3c/client.js";
import { isForAppium, merged, plainCapabilities, withDefaults } from "./capabilities.js";
import { LOCAL_BROWSERS, localBrowser } from "./local/browsers.js";
import { startDriver } from "./local/driver.js";
import { type CapabilityMap, WebDriverSession } from "./session.js";
import { refuseEmulation } from "./web/conditions.js";

/** A cloud queues for a device, and Appium may have to build WebDriverAgent first. */
const SESSION_MS = 600_000;

function refuseOptions({ profile, connect, storageState, offline }: OpenOptions, isLocal: boolean): void {
  const [flag] = Object.entries({ profile, connect, "storage-state": storageState }).find(([, value]) => value) ?? [];
  if (flag)
    throw usageError(
      `--${flag} does not apply to a webdriver: target. Leave it out, or give the page's URL as the target.`,
    );
  if (offline && !isLocal) {
    throw usageError(
      "--offline cannot be enforced through another's driver. Leave it out, or use webdriver:firefox or webdriver:chrome.",
    );
  }
}

function remedyFor({ code }: W3cError): string {
  if (code === "not authorized") return "Write them into the address, as https://{{USER}}:{{KEY}}@host/wd/hub.";
  if (code === "unknown command") return "Check the address: some servers need /wd/hub at its end, and some refuse it.";
  return "Check --capabilities.";
}

async function begin(
  session: WebDriverSession,
  asked: CapabilityMap,
  remedy?: string,
  signal?: AbortSignal,
): Promise<void> {
  // On an abort, a remote driver is still waited for, so that a session that it creates can be ended.
  const abort = (): void => void (session.isOurs && session.release());
  signal?.addEventListener("abort", abort);
  try {
    session.granted = await session.client.open(asked, SESSION_MS);
  } catch (error) {
    if (!(error instanceof W3cError) || error.code === "unreachable") throw error;
    throw new ProofwalkError(`The driver gave no session (${error.message}). ${remedy ?? remedyFor(error)}`);
  } finally {
    signal?.removeEventListener("abort", abort);
    signal?.throwIfAborted();
  }
}

export const open: OpenExecutor<TargetOf<"webdriver">> = async ({ endpoint, url }, asked) => {
  const options = { ...asked, url: asked.url ?? url };
  const browser = localBrowser(endpoint);
  if (!browser && !/^https?:\/\//i.test(endpoint)) {
    const names = Object.keys(LOCAL_BROWSERS).join(", ");
    throw usageError(`After webdriver: give one of ${names}, or a driver's URL such as http://127.0.0.1:4444.`);
  }
  refuseOptions(options, browser !== undefined);
  refuseEmulation(browser && options.conditions);
  const given = plainCapabilities(options.capabilities);
  const driver = browser && (await startDriver(browser, options));
  const session = new WebDriverSession(driver?.endpoint ?? endpoint, driver?.stop);
  const target = `webdriver:${browser ? endpoint.toLowerCase() : session.client.address}`;
  try {
    if (!browser) options.progress?.(`Asking ${session.client.address} for a session.`);
    const remedy = browser && (options.capabilities ? "Check --capabilities." : browser.install);
    await begin(session, withDefaults(merged(driver?.capabilities ?? {}, given)), remedy, options.signal);
    const isNative = isForAppium(given) ? !given.browserName : !session.text("browserName") && !given.browserName;
    if (isNative)
      return await (await import("./native/open.js")).openNative(target, session, { ...options, capabilities: given });
    return await (await import("./web/open.js")).openBrowser(target, session, options);
  } catch (error) {
    await session.release();
    throw error;
  }
};
