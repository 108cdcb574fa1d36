// How to put a simulator's settings back as they are now.
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "../shared/process.js";
import type { SettingReaders } from "../shared/touch/saved-settings.js";
import { readUi, SERVICES, serviceNamed } from "./settings.js";
import type { Simctl } from "./simctl.js";

/** The values of `auth_value` that simctl can bring about. */
const ANSWER = { denied: "0", allowed: "2", limited: "3" };

/** simctl cannot read a permission, so the simulator's own database is asked. A bundle id has no quote in it. */
async function answersOf(udid: string, bundle: string): Promise<Map<string, string>> {
  const database = join(homedir(), "Library/Developer/CoreSimulator/Devices", udid, "data/Library/TCC/TCC.db");
  const query = `select service, auth_value from access where client = '${bundle}'`;
  const { stdout } = await run("sqlite3", ["-readonly", database, query]);
  return new Map([...stdout.matchAll(/^(\w+)\|(\d)$/gm)].map(([, service = "", answer = ""]) => [service, answer]));
}

export function simulatorReaders(simctl: Simctl, app: () => string): SettingReaders {
  const ui = (option: string) => async () => {
    const value = await readUi(simctl, option);
    return /^(unknown|unsupported|)$/.test(value) ? [] : [simctl.commandLine("ui", option, value)];
  };
  return {
    appearance: ui("appearance"),
    textsize: ui("content_size"),
    // A simulated location cannot be read.
    location: async () => [simctl.commandLine("location", "clear")],

    /** A permission whose answer is not known is left reset, so that the app asks again. */
    async permission({ name }) {
      const [changed, answers] = [serviceNamed(name), await answersOf(simctl.udid, app())];
      const privacy = (action: string, service: string) => simctl.commandLine("privacy", action, service, app());
      const rows = Object.entries(SERVICES);
      const row = rows.find(([service]) => service === changed)?.[1];
      const answered = rows.flatMap(([service, own]) => {
        const answer = changed === "all" || own === row ? answers.get(own) : undefined;
        if (service === "contacts-limited") return answer === ANSWER.limited ? [privacy("grant", service)] : [];
        if (answer === ANSWER.allowed) return [privacy("grant", service)];
        return answer === ANSWER.denied ? [privacy("revoke", service)] : [];
      });
      return [privacy("reset", changed), ...answered];
    },
  };
}
