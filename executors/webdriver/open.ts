import { ProofwalkError, usageError } from "../../src/core/errors.js";
import type { OpenExecutor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { W3cError } from "../shared/w3c/client.js";
import { isForAppium, merged, plainCapabilities, withDefaults } from "./capabilities.js";
import { LOCAL_BROWSERS, localBrowser } from "./local/browsers.js";
import { startDriver } from "./local/driver.js";
import { type CapabilityMap, Session } from "./session.js";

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

async function begin(session: Session, asked: CapabilityMap, remedy: string, signal?: AbortSignal): Promise<void> {
  // Another's driver is waited for, so that the session that it may yet give can be ended.
  const abort = (): void => void (session.isOurs && session.release());
  signal?.addEventListener("abort", abort);
  try {
    session.granted = await session.client.open(asked, SESSION_MS);
  } catch (error) {
    if (!(error instanceof W3cError) || error.code === "unreachable") throw error;
    throw new ProofwalkError(`The driver gave no session (${error.message}). ${remedy}`);
  } finally {
    signal?.removeEventListener("abort", abort);
    signal?.throwIfAborted();
  }
}

export const open: OpenExecutor<TargetOf<"webdriver">> = async ({ endpoint }, options) => {
  const browser = localBrowser(endpoint);
  if (!browser && !/^https?:\/\//i.test(endpoint)) {
    const names = Object.keys(LOCAL_BROWSERS).join(", ");
    throw usageError(`After webdriver: give one of ${names}, or a driver's URL such as http://127.0.0.1:4444.`);
  }
  refuseOptions(options, browser !== undefined);
  const given = plainCapabilities(options.capabilities);
  const driver = browser && (await startDriver(browser, options));
  const session = new Session(driver?.endpoint ?? endpoint, driver?.stop);
  const target = `webdriver:${browser ? endpoint.toLowerCase() : session.client.address}`;
  try {
    if (!browser) options.progress?.(`Asking ${session.client.address} for a session.`);
    const remedy = browser?.install ?? "Check --capabilities, the address and its credentials.";
    await begin(session, withDefaults(merged(driver?.capabilities ?? {}, given)), remedy, options.signal);
    const isNative = isForAppium(given) ? !given.browserName : !session.text("browserName") && !given.browserName;
    if (isNative) return await (await import("./native/open.js")).openNative(target, session, options);
    return await (await import("./web/open.js")).openBrowser(target, session, options);
  } catch (error) {
    await session.release();
    throw error;
  }
};
