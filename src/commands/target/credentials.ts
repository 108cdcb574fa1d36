// Credentials that a user has written out, in an address or in capabilities.
import { unescape as decode } from "node:querystring";
import type { Secrets } from "../../core/secrets.js";
import type { Target } from "../../core/target.js";
import { maskName, randomMaskName, tokensInAddresses } from "../../core/tokens.js";

const PRIVATE_KEY = /(access.?key|api.?key|secret|token|password)$/i;

/** A target as it may be shown or kept in a report. A `{{NAME}}` stays, since it gives nothing away. */
export function withoutPassword(written: string): string {
  // A driver's address has no other `@`, so there a password is dropped even if it was not percent-encoded.
  const login = /^\s*webdriver:/i.test(written)
    ? /(\/\/[^/:@]*):(?!\{\{)(?:(?!#\w+:\/\/).)*@/
    : /(\/\/[^/:@]*):(?!\{\{)[^/]*@/;
  const shown = written.replace(login, "$1@");
  return tokensInAddresses(shown).reduce((text, token) => text.replaceAll(token, `{{${maskName(token)}}}`), shown);
}

/** Masks the password of `http://user:password@host`, also as the Basic header carries it. */
export function hideLogin(url: string | undefined, secrets: Secrets): void {
  const { username, password } = url && URL.canParse(url) ? new URL(url) : { username: "", password: "" };
  if (!password) return;
  secrets.addPassword(decode(password), "TARGET_PASSWORD");
  secrets.add(Buffer.from(decode(`${username}:${password}`)).toString("base64"), `{{${randomMaskName()}}}`);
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
