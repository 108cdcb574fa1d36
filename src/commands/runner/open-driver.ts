import type { Driver } from "../../core/driver.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import { Secrets, type Variables } from "../../core/secrets.js";
import type { OpenOptions } from "../../core/target.js";
import type { Ports } from "../context.js";
import { parseTarget } from "../target/parse.js";

/** Opens any target but `@session`. Secrets may stand in its address and in its capabilities. */
export async function openDriver(
  written: string,
  options: OpenOptions,
  { ports, cwd, variables }: { ports: Ports; cwd: string; variables: Variables },
): Promise<Driver> {
  const secrets = new Secrets(variables);
  try {
    const target = parseTarget(secrets.expand(written), cwd);
    const capabilities: OpenOptions["capabilities"] =
      options.capabilities &&
      JSON.parse(JSON.stringify(options.capabilities), (_, value) =>
        typeof value === "string" ? secrets.expand(value) : value,
      );
    const expanded = (text: string | undefined) => text && secrets.expand(text);
    const progress = (line: string) => options.progress?.(secrets.redact(line));
    const filled = {
      ...options,
      capabilities,
      connect: expanded(options.connect),
      url: expanded(options.url),
      progress,
    };
    const opening = ports.platform(target.kind).then((platform) => platform.open(target, filled));
    const executor = await opening;
    const { createDriver } = await import("../../step/driver.js");
    return createDriver(executor, { secrets, remember: true });
  } catch (error) {
    throw withoutSecrets(error, secrets);
  }
}

export function withoutSecrets(error: unknown, secrets: Secrets): unknown {
  if (secrets.values.length === 0) return error;
  return new ProofwalkError(secrets.redact(messageOf(error)), error instanceof ProofwalkError ? error.exit : undefined);
}
