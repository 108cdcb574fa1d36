import type { Driver } from "../../core/driver.js";
import type { Secrets } from "../../core/secrets.js";
import type { OpenOptions } from "../../core/target.js";
import { variablesIn } from "../../core/template.js";
import { tokensInItem } from "../../core/tokens.js";
import type { Caller, Ports } from "../context.js";
import { driverCredentials, hideLogin } from "../target/credentials.js";
import { firstPage, parseTarget } from "../target/parse.js";

export interface Opener {
  ports: Ports;
  cwd: string;
  ask: Caller["variables"];
  /** What is known already, where a command opens its target more than once. */
  secrets?: Secrets;
}

/** Opens any target but `@session`. Secrets may stand in its address and in its capabilities. */
export async function openDriver(written: string, options: OpenOptions, opener: Opener): Promise<Driver> {
  const { ports, cwd, ask } = opener;
  const variables = await ask(variablesIn([written, options.capabilities, options.connect, options.url]));
  const secrets = opener.secrets ?? new (await import("../../core/secrets.js")).Secrets(variables);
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
      onToken: (value: string) => secrets.addToken(value),
    };
    for (const url of [target.kind === "web" ? target.url : undefined, filled.url]) hideLogin(url, secrets);
    secrets.learn([target, filled.url, filled.connect]);
    const opening = ports.platform(target.kind).then((platform) => platform.open(target, filled));
    const [executor, { createDriver }] = await Promise.all([opening, import("../../step/driver.js")]);
    // A profile holds the logins of earlier runs.
    for (const area of options.profile ? (["cookie", "local"] as const) : []) {
      const items = (await executor.queries.state?.({ area }).catch(() => undefined)) ?? {};
      for (const [name, value] of Object.entries(items))
        for (const token of tokensInItem(name, typeof value === "string" ? value : JSON.stringify(value)))
          secrets.addToken(token);
    }
    return createDriver(executor, { secrets, remember: true });
  } catch (error) {
    throw secrets.redactError(error);
  }
}
