// What adb can set on a device.
import { change, confirmed, deepLink, lookUp, notDelivered, pick, sent, unsupported } from "../shared/delivery.js";
import type { DeviceCommands } from "../shared/touch/device.js";
import type { Adb } from "./adb.js";
import { ANDROID_BUTTONS } from "./input.js";

const POWER_KEY = 26;
export const USER_FLAGS = ["user-set", "user-fixed"];
const TEXT_SIZES = { small: 0.85, default: 1, large: 1.15, largest: 1.3 };
const PERMISSIONS = {
  calendar: ["READ_CALENDAR", "WRITE_CALENDAR"],
  camera: ["CAMERA"],
  contacts: ["READ_CONTACTS", "WRITE_CONTACTS"],
  location: ["ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"],
  "location-always": ["ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION", "ACCESS_BACKGROUND_LOCATION"],
  microphone: ["RECORD_AUDIO"],
  motion: ["ACTIVITY_RECOGNITION"],
  notifications: ["POST_NOTIFICATIONS"],
  photos: ["READ_MEDIA_IMAGES", "READ_EXTERNAL_STORAGE"],
};

/** `yes`, `no`, or a mode that depends on the time of day, such as `auto`. */
export const nightMode = async (adb: Adb): Promise<string | undefined> =>
  /Night mode: (\w+)/.exec(await adb.ask("cmd", "uimode", "night"))?.[1];

/** The runtime permissions that the app declares and that `name` means. */
export async function grantsOf(adb: Adb, app: string, name: string) {
  const short = /^[A-Z_]+$/.test(name) ? [name] : name.includes(".") ? [] : pick(PERMISSIONS, name, "permission");
  const meant = short.length > 0 ? short.map((each) => `android.permission.${each}`) : [name];
  const [, runtime = ""] = (await adb.ask("dumpsys", "package", app)).split("runtime permissions:");
  const declared = [...runtime.matchAll(/^\s+([\w.]+): granted=(\w+)(.*)/gm)].map(
    ([, id = "", granted, flags = ""]) => ({
      id,
      granted: granted === "true",
      /** What the user has answered, as `pm` names it. */
      flags: USER_FLAGS.filter((flag) => flags.toLowerCase().replaceAll("_", "-").includes(flag)),
    }),
  );
  return meant.flatMap((each) => declared.find(({ id }) => id === each) ?? []);
}

/** Turns the display a quarter. `now` is in quarter turns from its natural way up, which on a tablet may be landscape. */
export async function rotate(adb: Adb, now: number): Promise<void> {
  await adb.send(["settings", "put", "system", "accelerometer_rotation", "0"]);
  await adb.send(["settings", "put", "system", "user_rotation", now % 2 === 0 ? "1" : "0"]);
}

export function deviceCommands(adb: Adb, app: () => string): DeviceCommands {
  const appearance = async () => lookUp({ yes: "dark", no: "light" }, (await nightMode(adb)) ?? "no") ?? "automatic";
  const textSize = async () =>
    `${Math.round((Number(await adb.ask("settings", "get", "system", "font_scale")) || 1) * 100)}%`;
  const pressButton = async (name: string) =>
    void (await adb.send(["input", "keyevent", String(pick({ ...ANDROID_BUTTONS, lock: POWER_KEY }, name, "button"))]));
  return {
    back: () => pressButton("back"),
    button: ({ name }) => pressButton(name),
    open: async ({ url }) =>
      void (await adb.send(["am", "start", "-W", "-a", "android.intent.action.VIEW", "-d", deepLink(url)])),
    appearance: ({ mode }) =>
      change(mode, appearance, () => adb.send(["cmd", "uimode", "night", mode === "dark" ? "yes" : "no"])),

    async textsize({ size }) {
      const scale = /^[\d.]+%$/.test(size) ? Number.parseFloat(size) / 100 : pick(TEXT_SIZES, size, "text size");
      if (!(scale >= 0.5 && scale <= 4)) throw unsupported("The text size must be from 50% to 400%.");
      const write = () => adb.send(["settings", "put", "system", "font_scale", String(scale)]);
      return change(`${Math.round(scale * 100)}%`, textSize, write);
    },

    async permission({ name, state }) {
      const names = (await grantsOf(adb, app(), name)).map(({ id }) => id);
      if (names.length === 0)
        throw notDelivered("The app does not ask for that permission.", "Add it to the app's manifest.");
      const read = async () => {
        const granted = (await grantsOf(adb, app(), name)).filter((each) => each.granted).length;
        return granted === names.length ? "granted" : granted === 0 ? "not granted" : "partly granted";
      };
      const delivery = await change(state === "grant" ? "granted" : "not granted", read, async () => {
        for (const each of names) await adb.send(["pm", state === "grant" ? "grant" : "revoke", app(), each]);
      });
      // Without these flags the app may ask again.
      for (const each of state === "reset" ? names : [])
        await adb.shell(["pm", "clear-permission-flags", app(), each, ...USER_FLAGS]);
      return delivery;
    },

    async location({ latitude, longitude }) {
      if (!adb.serial.startsWith("emulator-"))
        throw unsupported("adb sets the location only on an emulator.", "Use a mock location app.");
      const reply = sent(await adb.run(["emu", "geo", "fix", String(longitude), String(latitude)]));
      if (!/^OK/m.test(reply)) throw notDelivered("The emulator refused the location.");
      return confirmed("the emulator accepted the location");
    },
  };
}
