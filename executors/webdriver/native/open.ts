import { ProofwalkError, usageError } from "../../../src/core/errors.js";
import type { Executor } from "../../../src/core/executor.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { requireForeground } from "../../shared/touch/commands.js";
import { SavedSettings } from "../../shared/touch/saved-settings.js";
import type { WebDriverSession } from "../session.js";
import { mac2, windows } from "./desktops.js";
import { AppiumDevice } from "./device.js";
import { AppiumCommands, type AppiumDialect } from "./dialect.js";
import { AppiumExecutor } from "./executor.js";
import { uiautomator2, xcuitest } from "./mobile.js";

const DIALECTS = new Map(Object.entries({ xcuitest, uiautomator2, mac2, windows }));

export async function openNative(target: string, session: WebDriverSession, options: OpenOptions): Promise<Executor> {
  const { url, conditions: { orientation, appearance, textScale, locale } = {} } = options;
  if (url)
    throw usageError('--url needs a browser, and the capabilities name none. Add "browserName", or leave --url out.');
  if (appearance || textScale || locale) {
    throw usageError(
      "The appearance, text size and locale of an app behind WebDriver cannot be set here. Set them in --capabilities.",
    );
  }
  const appium = new AppiumCommands(session);
  const name = session.text("automationName") ?? String(options.capabilities?.["appium:automationName"] ?? "unknown");
  const dialect: AppiumDialect = DIALECTS.get(name.toLowerCase())?.(appium) ?? {};
  const app = await dialect.app?.id();
  const facts = {
    driver: name,
    system: [session.text("platformName"), session.text("platformVersion")].filter(Boolean).join(" "),
    device: session.text("deviceName"),
    app: app ?? "not known, so leaving it is not noticed",
  };
  const environment = Object.fromEntries(
    Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1])),
  );
  const density = dialect.density ? await dialect.density() : 1;
  if (!density)
    throw new ProofwalkError("The driver does not tell the screen's density, so nothing can be measured. Update it.");
  const saved = new SavedSettings(options);
  const device = new AppiumDevice({ target, environment }, appium, dialect, app, density, saved);
  if (!options.leaveApp) await requireForeground(device, app ?? "The app");
  if (orientation) {
    const turned = await device.commands.orientation?.({ verb: "orientation", orientation });
    if (!(turned && "readBack" in turned && turned.readBack?.matches)) {
      await saved.restore();
      throw new ProofwalkError(
        `The app did not turn to ${orientation}. Allow that in the app, or leave --orientation out.`,
      );
    }
  }
  saved.beginSteps();
  return new AppiumExecutor(device, session.client, dialect.mouse);
}
