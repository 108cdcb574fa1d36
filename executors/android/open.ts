// The preflight. It fails closed, and each failure names its remedy.
import { ProofwalkError } from "../../src/core/errors.js";
import type { Executor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { quote } from "../../src/core/text.js";
import { appId } from "../shared/delivery.js";
import { applyConditions, requireForeground } from "../shared/touch/commands.js";
import { TouchExecutor } from "../shared/touch/executor.js";
import { SavedSettings } from "../shared/touch/saved-settings.js";
import { Adb } from "./adb.js";
import { AndroidDevice } from "./device.js";
import { readyDevice } from "./devices.js";
import { scaleOf } from "./screen.js";

/** Android 7 added `cmd` and `pidof`, and Android 13 added per-app languages. */
const API = { oldest: 24, appLocales: 33 };
const NOT_AN_APP = /launcher|\.home$|^android$|\.systemui$|\.permissioncontroller$/i;

async function setLocale(adb: Adb, saved: SavedSettings, app: string, locale: string): Promise<void> {
  const [, before = ""] = /\[(.*)\]/.exec(await adb.ask("cmd", "locale", "get-app-locales", app)) ?? [];
  const set = (tags: string) => ["cmd", "locale", "set-app-locales", app, "--locales", tags];
  await saved.save("app's language", async () => [adb.commandLine(...set(before))]);
  await adb.send(set(locale));
}

export async function openAndroid(target: TargetOf<"android">, options: OpenOptions): Promise<Executor> {
  const named = target.package && appId(target.package);
  const { locale, rtl } = options.conditions ?? {};
  if (rtl) throw new ProofwalkError("adb cannot force right-to-left layout on one app. Use --locale ar instead.");
  const { serial, model, avd } = await readyDevice(target.serial);
  const adb = new Adb(serial);
  const api = Number(await adb.ask("getprop", "ro.build.version.sdk"));
  const release = await adb.ask("getprop", "ro.build.version.release");
  if (api > 0 && api < API.oldest)
    throw new ProofwalkError(`Android ${release} is too old. Use a device with Android 7 or later.`);
  if (locale && api < API.appLocales)
    throw new ProofwalkError("--locale needs Android 13 or later. Set the language in Settings instead.");

  const environment = { device: avd ?? model ?? serial, system: `Android ${release}`.trim(), driver: "adb" };
  options.progress?.(`Driving ${quote(environment.device, 60)} with adb.`);
  const saved = new SavedSettings(options);
  const device = new AndroidDevice(adb, await scaleOf(adb), environment, saved);
  try {
    const { front, system } = await device.windows();
    if (system?.kind === "locked")
      throw new ProofwalkError("The device is locked, or its notification shade is open. Unlock it and try again.");
    const app = named || (front && !NOT_AN_APP.test(front) ? front : undefined);
    if (app && options.leaveApp && !locale) await device.adopt(app);
    else if (app) {
      await (app === front ? device.adopt(app) : device.launch(app));
      if (locale) await setLocale(adb, saved, app, locale);
      await requireForeground(device, app);
    }
    await applyConditions(device, options);
    saved.beginSteps();
    return new TouchExecutor(device);
  } catch (error) {
    await device.close();
    throw error;
  }
}
