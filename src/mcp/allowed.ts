import type { Command } from "../commands/command.js";
import { variablesOf } from "../commands/environment.js";
import { usageError } from "../core/errors.js";
import type { Variables } from "../core/secrets.js";

/** This process's variables, as far as the user allowed them by name or by a prefix such as `SHOP_*`. */
export function allowedVariables(patterns: readonly string[], environment = process.env): Variables {
  const allowed = [...patterns, environment.PROOFWALK_ALLOW_ENV ?? ""].flatMap((list) => list.split(/[\s,]+/));
  const read = variablesOf(environment);
  return (name) => {
    if (allowed.some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : name === each)))
      return read(name);
    throw usageError(
      `{{${name}}} may not be read over MCP. The user can allow it with \`proofwalk mcp --allow-env ${name}\`.`,
    );
  };
}

/** Refuses what a client of the server may not do in the user's name. */
export function refuseUnserved(command: Command, input: object): void {
  if (command.local) throw usageError(`${command.name} is not served. Run it in a terminal.`);
  // The provider's key would go wherever this points.
  if ("baseUrl" in input) throw usageError("--base-url is not taken from a client. Set it in proofwalk.config.json.");
  for (const key of ["reset", "serve"]) {
    if (Reflect.get(input, key) === undefined) continue;
    throw usageError(
      `--${key} runs a shell command, so it is not taken from a client. Set it in proofwalk.config.json, and agree to it once on a terminal.`,
    );
  }
}
