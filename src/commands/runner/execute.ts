import type { Secrets } from "../../core/secrets.js";
import type { Command, Reply } from "../command.js";
import type { Caller, Context, Ports } from "../context.js";
import { readConfig } from "../files/config.js";
import { validate } from "../validate.js";
import { variablesIn } from "../variables.js";
import { openDriver, withoutSecrets } from "./open-driver.js";

export interface Runner {
  ports: Ports;
}

export async function execute(command: Command, given: unknown, caller: Caller, { ports }: Runner): Promise<Reply> {
  const input = validate(command.input, given, { label: command.name });
  const variables = await caller.variables(variablesIn(input));
  const used: Secrets[] = [];
  const context: Context = {
    ...caller,
    ...ports,
    config: () => readConfig(caller.cwd),
    runFolder: async (run) => (await import("node:path")).resolve(caller.cwd, run),
    async open(target, options) {
      const all = { signal: caller.signal, progress: caller.progress, ...options };
      const driver = await openDriver(target, all, { ports, cwd: caller.cwd, variables });
      used.push(driver.secrets);
      return { driver, step: (action, how) => driver.step(action, how), release: () => driver.close() };
    },
  };
  try {
    const data = await command.run(input, context);
    return { exit: command.exit?.(data, input) ?? 0, text: command.render(data, input), data };
  } catch (error) {
    throw used.reduce(withoutSecrets, error);
  }
}
