import type { Driver } from "../../core/driver.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import type { OpenOptions } from "../../core/target.js";
import type { Caller, Ports } from "../context.js";
import { driverCredentials } from "../target/credentials.js";
import { firstPage, parseTarget } from "../target/parse.js";
import { variablesIn } from "../variables.js";

export interface Opener {
  ports: Ports;
  cwd: string;
  ask: Caller["variables"];
}

/** Opens any target but `@session`. Secrets may stand in its address and in its capabilities. */
export async function openDriver(written: string, options: OpenOptions, { ports, cwd, ask }: Opener): Promise<Driver> {
  const secrets = new Secrets(await ask(variablesIn([written, options.capabilities, options.connect, options.url])));
  try {
    const target = parseTarget(secrets.expand(written), cwd);
    const capabilities: OpenOptions["capabilities"] =
      options.capabilities &&
      JSON.parse(JSON.stringify(options.capabilities), (_, value) =>
        typeof value === "string" ? secrets.expand(value) : value,
      );
    for (const value of driverCredentials(target, capabilities)) secrets.add(value);
    const expanded = (text: string | undefined) => text && secrets.expand(text);
    const progress = (line: string) => options.progress?.(secrets.redact(line));
    const filled = {
      ...options,
      capabilities,
      connect: expanded(options.connect),
      url: options.url && firstPage(secrets.expand(options.url), cwd),
      progress,
    };
    const opening = ports.platform(target.kind).then((platform) => platform.open(target, filled));
    const [executor, { createDriver }] = await Promise.all([opening, import("../../step/driver.js")]);
    return createDriver(executor, { secrets, remember: true });
  } catch (error) {
    throw withoutSecrets(error, secrets);
  }
}

export function withoutSecrets(error: unknown, secrets: Secrets): unknown {
  if (secrets.values.length === 0) return error;
  return new ProofwalkError(secrets.redact(messageOf(error)), error instanceof ProofwalkError ? error.exit : undefined);
}
