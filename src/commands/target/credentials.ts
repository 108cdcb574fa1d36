// Credentials that a user has written out, in an address or in capabilities.
import { unescape as decode } from "node:querystring";
import type { Target } from "../../core/target.js";

const PRIVATE_KEY = /(access.?key|api.?key|secret|token|password)$/i;

/** A target as it may be shown or kept in a report. A `{{NAME}}` stays, since it gives nothing away. */
export function withoutPassword(written: string): string {
  // A driver's address has no other `@`, so there a password is dropped even if it was not percent-encoded.
  const login = /^\s*webdriver:/i.test(written)
    ? /(\/\/[^/:@]*):(?!\{\{)(?:(?!#\w+:\/\/).)*@/
    : /(\/\/[^/:@]*):(?!\{\{)[^/]*@/;
  return written.replace(login, "$1@");
}

/** What a Grid or a cloud may quote back in an error. */
export function driverCredentials(target: Target, capabilities: unknown): string[] {
  if (target.kind !== "webdriver") return [];
  const found = URL.canParse(target.endpoint) ? [decode(new URL(target.endpoint).password)] : [];
  JSON.stringify(capabilities, (key, value) => {
    if (typeof value === "string" && PRIVATE_KEY.test(key)) found.push(value);
    return value;
  });
  return found;
}
