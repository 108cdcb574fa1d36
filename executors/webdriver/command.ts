// The `native` verb: raw W3C actions, a command by its method and path, or one of a driver's own by its name.
import type { ExactOf } from "../../src/core/action.js";
import { usageError } from "../../src/core/errors.js";
import type { Delivery } from "../../src/core/executor.js";
import { quote } from "../../src/core/text.js";
import { already } from "../shared/delivery.js";
import { type Method, W3cError } from "../shared/w3c/client.js";

interface WebDriverCommand {
  method: Method;
  path: string;
  body?: unknown;
}

export const EXECUTE = "/execute/sync";
export const scriptCall = (script: string, args: unknown = []) => ({
  script,
  args: Array.isArray(args) ? args : [args],
});

export function commandOf({ command, args }: ExactOf<"native">): WebDriverCommand {
  if (command === "actions") {
    const actions = Array.isArray(args) ? args : (args as { actions?: unknown } | undefined)?.actions;
    if (Array.isArray(actions)) return { method: "POST", path: "/actions", body: { actions } };
    throw usageError('actions needs a list of input sources, such as [{"type":"key","id":"k","actions":[]}].');
  }
  const [, method, path] = /^(GET|POST|DELETE) +(.*)$/s.exec(command) ?? [];
  if (path === undefined) return { method: "POST", path: EXECUTE, body: scriptCall(command, args) };
  if (/^(\/[\w-][\w.:@-]*)+$/.test(path)) return { method: method as Method, path, body: args };
  throw usageError(`${quote(path)} is not a path within the session. Write one such as GET /title.`);
}

/** What a driver's error says of the input that it was sent. */
export function failureOf(error: unknown): Delivery & { detail: string } {
  if (!(error instanceof W3cError)) throw error;
  return {
    status: error.isRefusal ? "not_delivered" : "unknown",
    detail: `the driver said ${quote(error.message, 300)}`,
  };
}

/**
 * An answer shows that the driver accepted the command, not that the app changed, so it is only a detail.
 * A GET only asks, so its answer is all that was wanted.
 */
export async function deliveryOf(method: Method, answer: Promise<unknown>): Promise<Delivery> {
  try {
    const value = (await answer) ?? null;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (method === "GET") return already(text);
    return { status: "delivered", detail: value === null ? undefined : `the driver answered ${quote(text, 2000)}` };
  } catch (error) {
    return failureOf(error);
  }
}
