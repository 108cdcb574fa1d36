// How to put an Android device's settings back as they are now.
import type { CommandLine, SettingReaders } from "../shared/touch/saved-settings.js";
import { type Adb, adbPath } from "./adb.js";
import { grantsOf, nightMode, USER_FLAGS } from "./settings.js";

/** Where an emulator is until it is told another place. */
const FIRST_PLACE = { latitude: "37.421998", longitude: "-122.084000" };

export function settingReaders(adb: Adb, app: () => string): SettingReaders {
  const setting = async (key: string): Promise<CommandLine> => {
    const value = await adb.ask("settings", "get", "system", key);
    const isSet = value !== "" && value !== "null";
    return adb.commandLine("settings", ...(isSet ? ["put", "system", key, value] : ["delete", "system", key]));
  };
  return {
    textsize: async () => [await setting("font_scale")],
    orientation: async () => [await setting("user_rotation"), await setting("accelerometer_rotation")],
    appearance: async () => [adb.commandLine("cmd", "uimode", "night", (await nightMode(adb)) ?? "no")],

    async permission({ name, state }) {
      return (await grantsOf(adb, app(), name)).flatMap(({ id, granted, flags }) => {
        const pm = (verb: string, ...more: string[]) => adb.commandLine("pm", verb, app(), id, ...more);
        // Only a reset changes what the user has answered.
        const answers = [
          pm("clear-permission-flags", ...USER_FLAGS),
          ...flags.map((flag) => pm("set-permission-flags", flag)),
        ];
        return [pm(granted ? "grant" : "revoke"), ...(state === "reset" ? answers : [])];
      });
    },

    async location() {
      if (!adb.serial.startsWith("emulator-")) return [];
      const last = /Location\[gps (?<latitude>-?\d+\.\d+),(?<longitude>-?\d+\.\d+)/.exec(
        await adb.ask("dumpsys", "location"),
      );
      const { latitude, longitude } = { ...FIRST_PLACE, ...last?.groups };
      return [[adbPath(), "-s", adb.serial, "emu", "geo", "fix", longitude, latitude]];
    },
  };
}
