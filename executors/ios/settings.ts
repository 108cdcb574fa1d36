// What simctl can set on a simulator.
import { writeFile } from "node:fs/promises";
import { z } from "zod";
import { ProofwalkError } from "../../src/core/errors.js";
import { change, confirmed, deepLink, notDelivered, pick, sent, unsupported } from "../shared/delivery.js";
import { toolJson } from "../shared/tool-json.js";
import type { DeviceCommands } from "../shared/touch/device.js";
import { type Simctl, withTempFile } from "./simctl.js";

/** simctl's permissions, with their names in the simulator's database. The location is kept elsewhere. */
export const SERVICES = {
  all: "",
  calendar: "kTCCServiceCalendar",
  contacts: "kTCCServiceAddressBook",
  "contacts-limited": "kTCCServiceAddressBook",
  location: "",
  "location-always": "",
  photos: "kTCCServicePhotos",
  "photos-add": "kTCCServicePhotosAdd",
  "media-library": "kTCCServiceMediaLibrary",
  microphone: "kTCCServiceMicrophone",
  motion: "kTCCServiceMotion",
  reminders: "kTCCServiceReminders",
  siri: "kTCCServiceSiri",
};

export const serviceNamed = (name: string): string =>
  pick(Object.fromEntries(Object.keys(SERVICES).map((each) => [each, each])), name, "permission");

/** Each Dynamic Type size, with its body text in points. */
const TEXT_SIZES = {
  "extra-small": 14,
  small: 15,
  medium: 16,
  large: 17,
  "extra-large": 19,
  "extra-extra-large": 21,
  "extra-extra-extra-large": 23,
  "accessibility-medium": 28,
  "accessibility-large": 33,
  "accessibility-extra-large": 40,
  "accessibility-extra-extra-large": 47,
  "accessibility-extra-extra-extra-large": 53,
};

/** A named size, or the one nearest to a percentage of the default. */
function textSizeFor(size: string): string {
  const points = /^[\d.]+%$/.test(size)
    ? (TEXT_SIZES.large * Number.parseFloat(size)) / 100
    : pick(TEXT_SIZES, size, "text size");
  const [nearest] = Object.entries(TEXT_SIZES).sort(([, a], [, b]) => Math.abs(a - points) - Math.abs(b - points));
  return nearest?.[0] ?? "large";
}

export const readUi = async (simctl: Simctl, option: string) => sent(await simctl.run("ui", [option])).trim();

/** The app's UserDefaults live in its container, which `defaults` does not find by the bundle id. */
async function defaultsOf(simctl: Simctl, bundle: string, area: string) {
  if (area !== "app") throw unsupported(`An iOS app has no ${area} state.`, "Use the area app, for its UserDefaults.");
  const domain = `${sent(await simctl.run("get_app_container", [bundle, "data"])).trim()}/Library/Preferences/${bundle}`;
  return (verb: string, ...args: string[]) => simctl.run("spawn", ["defaults", verb, domain, ...args]);
}

export async function storedDefaults(
  simctl: Simctl,
  bundle: string,
  area: string,
  key?: string,
): Promise<Record<string, unknown>> {
  const defaults = await defaultsOf(simctl, bundle, area);
  const result = await defaults("read", ...(key === undefined ? [] : [key]));
  if (!result.ok && !/does not exist/.test(result.stderr))
    throw new ProofwalkError(`Cannot read the app's defaults: ${result.problem}`);
  if (key !== undefined) return result.ok ? { [key]: result.stdout.replace(/\n$/, "") } : {};
  // The top level of an old-style property list. A list or a dictionary in it stays as text.
  const entries = result.stdout.matchAll(/^ {4}"?([^\s"].*?)"? = +(?:([({]\n[\s\S]*?^ {4}[)}])|"?(.*?)"?);$/gm);
  return Object.fromEntries([...entries].map(([, name, nested, plain]) => [name, nested ?? plain]));
}

export function simulatorCommands(simctl: Simctl, app: () => string): DeviceCommands {
  const setUi = (option: string, value: string) => {
    const write = async () => sent(await simctl.run("ui", [option, value]));
    return change(value, () => readUi(simctl, option), write);
  };
  const accepted = (what: string) => confirmed(`the simulator accepted ${what}`);
  return {
    appearance: ({ mode }) => setUi("appearance", mode),
    textsize: async ({ size }) => setUi("content_size", textSizeFor(size)),
    open: async ({ url }) =>
      void sent(await simctl.run("openurl", [deepLink(url)]), "Check that an installed app handles this link."),

    async permission({ name, state }) {
      const service = serviceNamed(name);
      sent(await simctl.run("privacy", [state, service, app()]));
      return accepted(`the ${state} of ${service}`);
    },

    async location({ latitude, longitude }) {
      sent(await simctl.run("location", ["set", `${latitude},${longitude}`]));
      return accepted("the location");
    },

    async push({ payload }) {
      if (!toolJson(z.object({ aps: z.object({}) }), payload)) {
        throw notDelivered("A push payload must be JSON with an aps object.", 'For example {"aps":{"alert":"Hello"}}.');
      }
      const { result } = await withTempFile("push.json", async (file) => {
        await writeFile(file, payload);
        return simctl.run("push", [app(), file]);
      });
      sent(result);
      return accepted("the notification");
    },

    async state({ area, key, value }) {
      const defaults = await defaultsOf(simctl, app(), area);
      const ABSENT = "(not set)";
      const read = async () => String((await storedDefaults(simctl, app(), area, key))[key] ?? ABSENT);
      const write = async () =>
        sent(await (value === null ? defaults("delete", key) : defaults("write", key, "-string", value)));
      return change(value ?? ABSENT, read, write);
    },
  };
}
