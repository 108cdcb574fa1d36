// On the quick path to a session, so it imports nothing heavy.
import type { Variables } from "../core/secrets.js";

export const variablesOf =
  (environment: Readonly<Record<string, string | undefined>>): Variables =>
  (name) =>
    Object.hasOwn(environment, name) ? environment[name] : undefined;
